//! Property tests that run seeded random actions on every lab.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::lecture::Slide;
use super::tests::reopen;
use super::{Command, Replay, SlideCommand, Workbench};
use crate::labs::LabId;
use crate::labs::pig::Pig;
use crate::labs::testing::try_to_play;
use crate::sim::{
    AnyLab, Checksum, Events, History, Inspect, Lab, LoopRange, Named, Playback, Profile, Result,
    Rng, ScriptKind, ScriptLibrary, Secrets, Steps, Table, UserScript, Variable, Words,
};

/// The error is the text of the condition that failed.
type PropertyResult<T = ()> = std::result::Result<T, &'static str>;

macro_rules! require {
    ($condition:expr) => {
        if !$condition {
            return Err(stringify!($condition));
        }
    };
}

fn random_action(history: &History, rng: &mut Rng) -> String {
    let forms = history.lab().profile().sample_actions;
    let mut action = String::new();
    for letter in forms[rng.index(0, forms.len())].chars() {
        action.push(if letter == '#' {
            char::from(b'0' + rng.below(6) as u8)
        } else {
            letter
        });
    }
    action
}

/// Plays random actions in a history and on a bare lab, and compares every way to reach each step.
fn rewinds_faithfully(mut history: History, seed: u64) -> PropertyResult {
    let mut rng = Rng::new(seed, "property");
    for _ in 0..40 {
        let before = history.clone();
        let action = random_action(&history, &mut rng);
        if try_to_play(&mut history, &action).is_err() {
            require!(history.lab().equals(before.lab()));
            require!(history.last_step() == before.last_step());
            require!(history.revision() == before.revision());
        }
    }

    let straight = play_straight(&history)?;
    require!(straight.len() == history.last_step() + 1);
    require!(history.lab().equals(&*straight[history.last_step()]));

    for _ in 0..30 {
        let step = rng.index(0, history.last_step());
        history.seek(step + 1);
        require!(history.lab().equals(&*straight[step + 1]));
        history.seek(step);
        require!(history.lab().equals(&*straight[step]));
        require!(history.advance().is_ok() && history.lab().equals(&*straight[step + 1]));
    }

    let slowly = each_second_of_play(&history, 30)?;
    let quickly = each_second_of_play(&history, 144)?;
    for (slow, quick) in slowly.iter().zip(&quickly) {
        require!(slow.step() == quick.step() && slow.lab().equals(quick.lab()));
    }
    require!(slowly[19].step() > 0);
    Ok(())
}

/// The lab at every step, from playing the transcript with no history.
fn play_straight(history: &History) -> PropertyResult<Vec<Box<dyn AnyLab>>> {
    let mut lab = history.tree().lab_at(0);
    let mut labs = vec![lab.clone()];
    for text in history.tree().transcript(0) {
        let (action, count) = match lab.read_steps(&text, &ScriptLibrary::default()) {
            Ok(Steps::Act { action, times }) => (Some(action), times),
            Ok(Steps::Wait { ticks }) => (None, ticks),
            Err(_) => return Err("a transcript can be read back"),
        };
        for _ in 0..count {
            require!(lab.take_step(action.as_ref()).is_ok());
            labs.push(lab.clone());
        }
    }
    Ok(labs)
}

/// The history after each of 20 seconds of Play from the start.
fn each_second_of_play(history: &History, frame_rate: u32) -> PropertyResult<Vec<History>> {
    let mut history = history.clone();
    let mut playback = Playback::default();
    history.seek(0);
    playback.play(&mut history);
    let time_of = |frame: u32| Duration::from_secs(frame.into()) / frame_rate;
    let mut seconds = Vec::new();
    for frame in 1..=20 * frame_rate {
        let elapsed = time_of(frame).saturating_sub(time_of(frame - 1));
        require!(playback.pass_time(&mut history, elapsed).is_ok());
        if frame % frame_rate == 0 {
            seconds.push(history.clone());
        }
    }
    Ok(seconds)
}

#[test]
fn every_lab_rewinds_faithfully() {
    for lab in LabId::ALL {
        for seed in 0..25 {
            let result = rewinds_faithfully(lab.new_history(seed), seed);
            assert_eq!(result, Ok(()), "{lab:?}, seed {seed}");
        }
    }
}

/// Pig, plus one number that comes from outside the lab and makes it non-deterministic.
#[derive(Clone, Debug, PartialEq)]
struct NondeterministicLab {
    pig: Pig,
    outside_value: u64,
}

impl Lab for NondeterministicLab {
    type Action = <Pig as Lab>::Action;
    type Event = <Pig as Lab>::Event;
    const PROFILE: Profile = Pig::PROFILE;
    const NEW_GAME: Self::Action = Pig::NEW_GAME;

    fn new(seed: u64) -> Self {
        Self {
            pig: Pig::new(seed),
            outside_value: 0,
        }
    }

    fn parse(&self, words: &Words<'_>) -> Result<Steps> {
        self.pig.parse(words)
    }

    fn act(&mut self, action: &Self::Action, events: &mut Vec<Self::Event>) -> Result {
        static OUTSIDE: AtomicU64 = AtomicU64::new(0);
        self.pig.act(action, events)?;
        self.outside_value = OUTSIDE.fetch_add(1, Ordering::Relaxed);
        Ok(())
    }

    fn table<'a>(&'a self, events: Events<'a, Self::Event>) -> Table<'a> {
        self.pig.table(events)
    }
}

impl Inspect for NondeterministicLab {
    fn summary(&self) -> String {
        self.pig.summary()
    }

    fn variables(&self, secrets: Secrets) -> Vec<Variable> {
        self.pig.variables(secrets)
    }

    fn json(&self) -> serde_json::Value {
        self.pig.json()
    }

    fn add_to_checksum(&self, checksum: &mut Checksum) {
        self.pig.add_to_checksum(checksum);
    }
}

#[test]
fn a_lab_that_is_not_deterministic_is_caught() {
    let result = rewinds_faithfully(History::new(NondeterministicLab::new(0)), 0);
    assert!(result.is_err_and(|failed| failed.contains("straight")));
}

/// The final state of every branch except `left_out`.
fn endings(history: &History, left_out: Option<usize>) -> Vec<String> {
    let mut endings = Vec::new();
    for (number, branch) in history.tree().branches().iter().enumerate() {
        if Some(number) != left_out {
            let lab = branch.lab_at_end();
            endings.push(format!(
                "{} {:?}",
                lab.summary(),
                lab.variables(Secrets::Hidden)
            ));
        }
    }
    endings.sort();
    endings
}

/// Picks a script or a trace. Some are correct, and some fail partway.
fn random_script(rng: &mut Rng) -> UserScript {
    const TEXTS: [(ScriptKind, &str); 6] = [
        (
            ScriptKind::Script,
            "for i in 0..n {\n  swap(i, random(0, n));\n}",
        ),
        (
            ScriptKind::Script,
            "items.reverse();\nitems.push(random(0, 9));\nitems[0] = 7;",
        ),
        (ScriptKind::Script, "swap(0, 1);\nswap(0, n);"),
        (ScriptKind::Script, "swap(0, "),
        (ScriptKind::Trace, "1 2 3\n3 2 1\n3 2 1\n3 1 2"),
        (ScriptKind::Trace, "1 2 3\n2 2 3\n2 3 3"),
    ];
    let (kind, text) = TEXTS[rng.index(0, TEXTS.len())];
    UserScript {
        name: "mine".to_owned(),
        kind,
        text: text.to_owned(),
    }
}

/// `None` if the random action cannot be parsed.
fn random_command(workbench: &Workbench, rng: &mut Rng) -> Option<Command> {
    let history = workbench.history();
    let step = rng.index(0, history.last_step() + 1);
    let branch = rng.index(0, history.tree().branches().len());
    Some(match rng.below(20) {
        0 => Command::ShowLab(LabId::ALL[rng.index(0, LabId::ALL.len())]),
        1..=3 => Command::Seek(step),
        4 => Command::TakeOver,
        5 => Command::SwitchBranch(branch),
        6 => Command::DeleteBranch(branch),
        7 => Command::Slides(random_slide_command(workbench, rng)),
        8 => Command::SetLoop(Some(LoopRange {
            from: step / 2,
            to: step,
        })),
        9 => Command::RunScript(random_script(rng)),
        _ => {
            let action = random_action(history, rng);
            Command::Act(history.lab().read_steps(&action, &workbench.scripts).ok()?)
        }
    })
}

/// A workbench with branches made, switched and deleted at random in every lab.
fn random_workbench(seed: u64, commands: usize) -> Workbench {
    let mut rng = Rng::new(seed, "tangle");
    let mut workbench = Workbench::new(seed, LabId::default());
    for _ in 0..commands {
        match random_command(&workbench, &mut rng) {
            Some(Command::DeleteBranch(branch)) => {
                let survivors = endings(workbench.history(), Some(branch));
                if workbench.execute(Command::DeleteBranch(branch)).is_ok() {
                    assert_eq!(
                        endings(workbench.history(), None),
                        survivors,
                        "deleting one branch leaves the others whole"
                    );
                }
            }
            Some(command) => _ = workbench.execute(command),
            None => {}
        }
    }
    workbench
}

#[test]
fn saving_and_loading_keeps_every_branch() {
    for seed in 0..40 {
        let workbench = random_workbench(seed, 300);
        assert!(workbench.scripts.listings().count() > 1, "seed {seed}");
        let saved = Replay::of(&workbench);
        let opened = reopen(&saved.text().expect("a small file")).expect("our own file");
        assert_eq!(opened.warning, None, "seed {seed}");
        assert_eq!(Replay::of(&opened.workbench), saved, "seed {seed}");
        for (ours, theirs) in workbench
            .histories()
            .iter()
            .zip(opened.workbench.histories())
        {
            assert_eq!(ours.lab().json(), theirs.lab().json());
            assert_eq!(ours.table().rows.count(), theirs.table().rows.count());
        }
    }
}

fn random_slide_command(workbench: &Workbench, rng: &mut Rng) -> SlideCommand {
    let history = workbench.history();
    let index = rng.index(0, workbench.lecture.slides().len() + 1);
    match rng.index(0, 9) {
        0 => SlideCommand::Delete(index),
        1 => SlideCommand::Move { from: index, to: 0 },
        2 => SlideCommand::Undo,
        3 => SlideCommand::Show(index),
        4 => SlideCommand::Next,
        _ => {
            let mut slide = Slide::new(workbench.lab, history.tree().current(), history.step());
            slide.note = format!("\"{index}\" <&");
            SlideCommand::Insert(usize::MAX, Box::new(slide))
        }
    }
}

#[test]
fn a_mutated_file_opens_or_is_refused() {
    #[rustfmt::skip]
    const FRAGMENTS: [&str; 14] = [
        "", "0", "9", "-1", "99999999999999999999", "1e308", "\"", "[", "}", "null", ";", "é",
        "new", "wait 9",
    ];
    let mut opened = 0;
    let mut refused = 0;
    for seed in 0..10 {
        let text = Replay::of(&random_workbench(seed, 60))
            .text()
            .expect("a small file");
        let mut rng = Rng::new(seed, "mutate");
        let digits: Vec<_> = (0..text.len())
            .filter(|&index| text.as_bytes()[index].is_ascii_digit())
            .collect();
        for _ in 0..300 {
            let start = if rng.below(2) == 0 {
                digits[rng.index(0, digits.len())]
            } else {
                rng.index(0, text.len())
            };
            let end = text.len().min(start + rng.index(0, 3));
            let mut mutant = text.clone();
            mutant.replace_range(start..end, FRAGMENTS[rng.index(0, FRAGMENTS.len())]);
            match reopen(&mutant) {
                Ok(_) => opened += 1,
                Err(_) => refused += 1,
            }
        }
    }
    assert!(
        opened > 100 && refused > 100,
        "{opened} opened, {refused} refused"
    );
}
