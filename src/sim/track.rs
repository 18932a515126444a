//! A timeline seen without knowing its lab, so that one debugger serves them all.

use super::branch::until;
use super::{
    Bookmark, Breakpoints, Checksum, Event, Lab, Order, Result, ScriptLibrary, Table, Timeline,
    Trigger, Variable, Words, number, refuse,
};

const LONGEST_NOTE: usize = 2_000;
const MAX_BOOKMARKS: usize = 1_000;

/// What one step forward would be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    RecordedTick,
    RecordedAction,
    NewTick,
    /// The lab's own next thing: a line, or one more term.
    NewAction,
    /// Only the player can go on.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BranchInfo {
    pub parent: Option<usize>,
    pub fork: usize,
    pub end: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EventInfo {
    pub step: usize,
    pub text: String,
    /// The text form of the action that caused it, unless a tick did.
    pub action: Option<String>,
}

pub(crate) trait Track {
    fn step(&self) -> usize;
    /// The last step of the current branch.
    fn steps(&self) -> usize;
    /// How many of the steps up to the cursor are ticks.
    fn ticks(&self) -> usize;
    fn next(&self) -> Next;
    fn needs_ticks(&self) -> bool;
    fn linger_ticks(&self) -> u32;
    fn seek(&mut self, step: usize);
    /// Takes the step that [`Track::next`] describes.
    fn advance(&mut self) -> Result;
    /// Carries out one typed action, whole or not at all, and tells whether it was a move.
    /// With `heed_breakpoints`, an action of several steps ends early at one.
    fn perform(
        &mut self,
        action: &str,
        scripts: &ScriptLibrary,
        heed_breakpoints: bool,
    ) -> Result<bool>;
    fn is_costly(&self, action: &str, scripts: &ScriptLibrary) -> bool;

    fn branch(&self) -> usize;
    fn branches(&self) -> Vec<BranchInfo>;
    fn start_branch(&mut self) -> Result;
    /// Goes to the end of another branch.
    fn switch_branch(&mut self, branch: usize) -> Result;
    fn delete_branch(&mut self, branch: usize) -> Result;
    /// How a branch ends, in a line and in its variables.
    fn outcome(&self, branch: usize) -> Option<(String, Vec<Variable>)>;
    fn transcript(&self, branch: usize) -> Vec<String>;

    /// The number of events up to `step`.
    fn event_count(&self, step: usize) -> usize;
    fn event(&self, index: usize) -> Option<EventInfo>;
    fn event_step(&self, index: usize) -> Option<usize>;
    /// The step at which the game in progress began.
    fn game_start(&self) -> usize;
    fn triggers(&self) -> &'static [Trigger];
    fn breakpoints(&self) -> &Breakpoints;
    fn set_breakpoints(&mut self, breakpoints: Breakpoints);
    /// Why arriving at the cursor's step should stop the clock.
    fn breakpoint_here(&self) -> Option<String>;
    fn loop_range(&self) -> Option<(usize, usize)>;
    fn set_loop_range(&mut self, range: Option<(usize, usize)>) -> Result;

    /// The bookmarks on the way to the end of the current branch.
    fn bookmarks(&self) -> Vec<&Bookmark>;
    fn bookmark_here(&self) -> Option<&Bookmark> {
        self.bookmarks()
            .into_iter()
            .find(|bookmark| bookmark.step == self.step())
    }
    fn own_bookmarks(&self, branch: usize) -> &[Bookmark];
    /// Adds a bookmark, in place of any at the same step.
    fn add_bookmark(&mut self, bookmark: Bookmark) -> Result;
    fn remove_bookmark(&mut self, step: usize);

    fn summary(&self) -> String;
    fn variables(&self, step: usize, reveal_secrets: bool) -> Vec<Variable>;
    fn report(&self) -> serde_json::Value;
    fn table(&self) -> Table;
    /// Covers how every branch ends.
    fn checksum(&self) -> u64;
    /// Whether the user did anything here beyond letting time pass.
    fn holds_work(&self) -> bool;
    fn revision(&self) -> u64;
    fn total_steps(&self) -> usize;
    fn set_steps_elsewhere(&mut self, steps: usize);
}

impl<L: Lab> Timeline<L> {
    fn nth_event(&self, index: usize) -> Option<&(usize, L::Event)> {
        self.stretches()
            .flat_map(|(branch, last)| until(&branch.events, last))
            .nth(index)
    }

    fn wait(&mut self, ticks: usize) -> Result {
        if ticks > self.room() {
            // Ticks that the lab does not need are dropped, so the wait may yet fit.
            let mut trial = self.state().clone();
            let mut needed = 0;
            while trial.needs_ticks() {
                needed += 1;
                self.check_room(needed)?;
                trial.tick(&mut Vec::new());
            }
        }
        for _ in 0..ticks {
            if !self.state().needs_ticks() {
                break;
            }
            self.take_step(None)?;
        }
        Ok(())
    }

    /// The number of steps that an order takes, found on a copy so that a refusal changes nothing.
    fn rehearse(&self, order: &Order<L::Action>) -> Result<usize> {
        let (action, count, whole_moves) = match order {
            Order::Steps(_, 1) => return Ok(1),
            Order::Steps(action, count) => (action, *count, false),
            Order::Moves(action, count) => (action, *count, true),
        };
        let mut trial = self.state().clone();
        let (mut steps, mut done) = (0, 0);
        while done < count {
            trial.act(action, &mut Vec::new())?;
            steps += 1;
            done += usize::from(!whole_moves || trial.is_between_moves());
        }
        self.check_room(steps)?;
        Ok(steps)
    }
}

impl<L: Lab> Track for Timeline<L> {
    fn step(&self) -> usize {
        self.cursor
    }

    fn steps(&self) -> usize {
        self.end()
    }

    fn ticks(&self) -> usize {
        let actions = self
            .stretches()
            .map(|(branch, last)| until(&branch.actions, last.min(self.cursor)).len());
        self.cursor - actions.sum::<usize>()
    }

    fn next(&self) -> Next {
        let next = self.cursor + 1;
        if next <= self.end() {
            let is_action = self.branches[self.owner(next)].action_at(next).is_some();
            if is_action {
                Next::RecordedAction
            } else {
                Next::RecordedTick
            }
        } else if self.state().needs_ticks() {
            Next::NewTick
        } else if self.state().next_action().is_some() {
            Next::NewAction
        } else {
            Next::Nothing
        }
    }

    fn needs_ticks(&self) -> bool {
        self.state().needs_ticks()
    }

    fn linger_ticks(&self) -> u32 {
        L::LINGER_TICKS
    }

    fn seek(&mut self, step: usize) {
        self.move_to(step);
    }

    fn advance(&mut self) -> Result {
        match self.next() {
            Next::RecordedTick | Next::RecordedAction => self.move_to(self.cursor + 1),
            Next::NewTick => self.take_step(None)?,
            Next::NewAction => self.take_step(self.state().next_action().as_ref())?,
            Next::Nothing => refuse!("only the player can go on from here"),
        }
        Ok(())
    }

    fn perform(
        &mut self,
        action: &str,
        scripts: &ScriptLibrary,
        heed_breakpoints: bool,
    ) -> Result<bool> {
        let words = Words::new(action);
        if words.verb() == "wait" {
            self.wait(words.whole(0..=u32::MAX as usize)?)?;
            return Ok(false);
        }
        let order = L::parse(&words, scripts)?;
        let (Order::Steps(action, _) | Order::Moves(action, _)) = &order;
        for _ in 0..self.rehearse(&order)? {
            self.take_step(Some(action))?;
            if heed_breakpoints && self.breakpoint_here().is_some() {
                break;
            }
        }
        Ok(L::is_move(action))
    }

    fn is_costly(&self, action: &str, scripts: &ScriptLibrary) -> bool {
        L::parse(&Words::new(action), scripts).is_ok_and(
            |(Order::Steps(action, _) | Order::Moves(action, _))| self.state().is_costly(&action),
        )
    }

    fn branch(&self) -> usize {
        self.current
    }

    fn branches(&self) -> Vec<BranchInfo> {
        self.branches
            .iter()
            .map(|it| BranchInfo {
                parent: it.parent,
                fork: it.fork,
                end: it.end,
            })
            .collect()
    }

    fn start_branch(&mut self) -> Result {
        self.branch_here()
    }

    fn switch_branch(&mut self, branch: usize) -> Result {
        if branch >= self.branches.len() {
            refuse!("there is no branch {branch}");
        }
        self.select(branch);
        self.move_to(self.end());
        Ok(())
    }

    fn delete_branch(&mut self, branch: usize) -> Result {
        self.remove(branch)
    }

    fn outcome(&self, branch: usize) -> Option<(String, Vec<Variable>)> {
        self.state_at_end_of(branch)
            .map(|state| (state.summary(), state.variables(false)))
    }

    fn transcript(&self, branch: usize) -> Vec<String> {
        let countable = self.state_at(0).next_action();
        self.branches[branch].transcript(|action| Some(action) == countable.as_ref())
    }

    fn event_count(&self, step: usize) -> usize {
        self.stretches()
            .map(|(branch, last)| until(&branch.events, last.min(step)).len())
            .sum()
    }

    fn event(&self, index: usize) -> Option<EventInfo> {
        let (step, event) = self.nth_event(index)?;
        let action = self.branches[self.owner(*step)]
            .action_at(*step)
            .map(ToString::to_string);
        Some(EventInfo {
            step: *step,
            text: event.to_string(),
            action,
        })
    }

    fn event_step(&self, index: usize) -> Option<usize> {
        self.nth_event(index).map(|event| event.0)
    }

    fn game_start(&self) -> usize {
        self.events_until(self.cursor)
            .rfind(|(_, event)| event.starts_game())
            .map_or(0, |(step, _)| step)
    }

    fn triggers(&self) -> &'static [Trigger] {
        L::Event::TRIGGERS
    }

    fn breakpoints(&self) -> &Breakpoints {
        &self.breakpoints
    }

    fn set_breakpoints(&mut self, breakpoints: Breakpoints) {
        self.breakpoints = breakpoints;
        self.revision += 1;
    }

    fn breakpoint_here(&self) -> Option<String> {
        if let Some(line) = self
            .state()
            .next_line()
            .filter(|line| self.breakpoints.lines.contains(line))
        {
            return Some(format!("line {line} is about to run"));
        }
        let here = self
            .events_until(self.cursor)
            .rev()
            .take_while(|(step, _)| *step == self.cursor);
        here.map(|(_, event)| event)
            .find(|event| self.breakpoints.matches(*event))
            .map(ToString::to_string)
    }

    fn loop_range(&self) -> Option<(usize, usize)> {
        self.loop_range
    }

    fn set_loop_range(&mut self, range: Option<(usize, usize)>) -> Result {
        if range.is_some_and(|(from, to)| from >= to || to > self.end()) {
            refuse!(
                "a loop must start before it ends, and end by step {}",
                self.end()
            );
        }
        self.loop_range = range;
        self.revision += 1;
        Ok(())
    }

    fn bookmarks(&self) -> Vec<&Bookmark> {
        self.stretches()
            .flat_map(|(branch, last)| branch.bookmarks.iter().filter(move |it| it.step <= last))
            .collect()
    }

    fn own_bookmarks(&self, branch: usize) -> &[Bookmark] {
        &self.branches[branch].bookmarks
    }

    fn add_bookmark(&mut self, bookmark: Bookmark) -> Result {
        if bookmark.step > self.end() {
            refuse!(
                "step {} is past the end, which is step {}",
                bookmark.step,
                self.end()
            );
        }
        if bookmark.note.chars().count() > LONGEST_NOTE {
            refuse!(
                "a note holds {} characters at most",
                number::grouped(LONGEST_NOTE)
            );
        }
        if self
            .branches
            .iter()
            .map(|branch| branch.bookmarks.len())
            .sum::<usize>()
            >= MAX_BOOKMARKS
        {
            refuse!(
                "a lab holds {} bookmarks at most",
                number::grouped(MAX_BOOKMARKS)
            );
        }
        self.remove_bookmark(bookmark.step);
        let owner = self.owner(bookmark.step);
        let bookmarks = &mut self.branches[owner].bookmarks;
        bookmarks.insert(
            bookmarks.partition_point(|earlier| earlier.step < bookmark.step),
            bookmark,
        );
        Ok(())
    }

    fn remove_bookmark(&mut self, step: usize) {
        let owner = self.owner(step);
        self.branches[owner]
            .bookmarks
            .retain(|bookmark| bookmark.step != step);
        self.revision += 1;
    }

    fn summary(&self) -> String {
        self.state().summary()
    }

    fn variables(&self, step: usize, reveal_secrets: bool) -> Vec<Variable> {
        self.state_at(step).variables(reveal_secrets)
    }

    fn report(&self) -> serde_json::Value {
        self.state().report()
    }

    fn table(&self) -> Table {
        self.state()
            .table(&self.events_until(self.cursor).collect::<Vec<_>>())
    }

    fn checksum(&self) -> u64 {
        let mut sum = Checksum::default();
        for branch in &self.branches {
            sum.whole(branch.end as u64);
            branch.state_at(branch.end).checksum(&mut sum);
        }
        sum.value()
    }

    fn holds_work(&self) -> bool {
        self.branches
            .iter()
            .any(|branch| !branch.actions.is_empty() || !branch.bookmarks.is_empty())
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    fn total_steps(&self) -> usize {
        self.total_steps
    }

    fn set_steps_elsewhere(&mut self, steps: usize) {
        self.steps_elsewhere = steps;
    }
}
