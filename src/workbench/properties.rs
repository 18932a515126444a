//! What must hold of any lab under any actions, tried with seeded random ones.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::background::Progress;
use super::{Command, LabId, Replay, Workbench};
use crate::labs::{cannon::Cannon, exp::Exp, memory::Memory, pig::Pig, shuffle::Shuffle};
use crate::sim::{
    Bookmark, Checksum, Lab, Named, Order, Playback, Result, Rng, ScriptLibrary, Table, Timeline,
    Track, Variable, Words,
};

fn random_action(lab: LabId, rng: &mut Rng) -> String {
    let forms: &[&str] = match lab {
        LabId::Exp => &[
            "x #.#",
            "x -##",
            "n ##",
            "term",
            "term ##",
            "method reciprocal",
            "method int-factorial",
            "x 9999",
            "new",
        ],
        LabId::Pig => &[
            "roll",
            "roll",
            "roll",
            "hold",
            "wait ##",
            "wait ###",
            "dice # #",
            "opponent hold-#",
            "opponent optimal",
            "new",
        ],
        LabId::Memory => &[
            "flip # #",
            "flip # #",
            "flip # #",
            "flip # #",
            "wait ###",
            "wait ##",
            "size # #",
            "table fixed",
        ],
        LabId::Shuffle => &[
            "line",
            "swap",
            "swap ##",
            "line ##",
            "size ##",
            "algorithm naive",
            "algorithm random-swaps",
            "new",
        ],
        LabId::Cannon => &[
            "fire",
            "fire",
            "wait #",
            "wait ##",
            "wait ###",
            "aim ##",
            "obstacles #",
            "drag 0.0#",
            "integrator rk4",
            "new",
        ],
    };
    let form = forms[rng.index(0, forms.len())];
    form.chars()
        .map(|c| {
            if c == '#' {
                char::from(b'0' + rng.below(6) as u8)
            } else {
                c
            }
        })
        .collect()
}

macro_rules! require {
    ($condition:expr) => {
        if !$condition {
            return Err(stringify!($condition));
        }
    };
}

/// Plays random actions on a bare lab and on a timeline, and compares every way to reach each step.
fn rewinds_faithfully<L: Lab>(
    vocabulary: LabId,
    seed: u64,
) -> std::result::Result<(), &'static str> {
    let (mut rng, scripts) = (Rng::new(seed, "property"), ScriptLibrary::default());
    let mut timeline = Timeline::<L>::new(seed);
    for _ in 0..40 {
        let before = (
            timeline.state().clone(),
            timeline.steps(),
            timeline.revision(),
        );
        if timeline
            .perform(&random_action(vocabulary, &mut rng), &scripts, false)
            .is_err()
        {
            require!(
                before
                    == (
                        timeline.state().clone(),
                        timeline.steps(),
                        timeline.revision()
                    )
            );
        }
    }

    let mut straight = vec![L::new(seed)];
    for text in timeline.transcript(0) {
        let words = Words::new(&text);
        let (action, count) = match L::parse(&words, &scripts) {
            Ok(Order::Steps(action, count)) => (Some(action), count),
            _ => (None, words.count().map_err(|_| "a wait has a count")?),
        };
        for _ in 0..count {
            let mut next = straight[straight.len() - 1].clone();
            match &action {
                Some(action) => require!(next.act(action, &mut Vec::new()).is_ok()),
                None => next.tick(&mut Vec::new()),
            }
            straight.push(next);
        }
    }
    require!(straight.len() == timeline.steps() + 1 && straight.last() == Some(timeline.state()));

    for _ in 0..30 {
        let step = rng.index(0, timeline.steps());
        timeline.seek(step + 1);
        require!(*timeline.state() == straight[step + 1]);
        timeline.seek(step);
        require!(*timeline.state() == straight[step]);
        require!(timeline.advance().is_ok() && *timeline.state() == straight[step + 1]);
    }

    let each_second = |frame_rate: u32| {
        let (mut timeline, mut playback) = (timeline.clone(), Playback::default());
        timeline.seek(0);
        playback.play(&mut timeline);
        let time_of = |frame: u32| Duration::from_secs(frame.into()) / frame_rate;
        let frames = (1..=20 * frame_rate).filter_map(|frame| {
            playback
                .pass_time(
                    &mut timeline,
                    time_of(frame).saturating_sub(time_of(frame - 1)),
                )
                .ok()?;
            (frame % frame_rate == 0).then(|| (timeline.step(), timeline.state().clone()))
        });
        frames.collect::<Vec<_>>()
    };
    let slowly = each_second(30);
    require!(slowly == each_second(144) && slowly[19].0 > 0);
    Ok(())
}

#[test]
fn every_lab_rewinds_faithfully() {
    for seed in 0..25 {
        assert_eq!(
            rewinds_faithfully::<Exp>(LabId::Exp, seed),
            Ok(()),
            "seed {seed}"
        );
        assert_eq!(
            rewinds_faithfully::<Pig>(LabId::Pig, seed),
            Ok(()),
            "seed {seed}"
        );
        assert_eq!(
            rewinds_faithfully::<Memory>(LabId::Memory, seed),
            Ok(()),
            "seed {seed}"
        );
        assert_eq!(
            rewinds_faithfully::<Shuffle>(LabId::Shuffle, seed),
            Ok(()),
            "seed {seed}"
        );
        assert_eq!(
            rewinds_faithfully::<Cannon>(LabId::Cannon, seed),
            Ok(()),
            "seed {seed}"
        );
    }
}

/// Pig, but for one bit that comes from outside the lab.
#[derive(Clone, Debug, PartialEq)]
struct Cheat(Pig, u64);

impl Lab for Cheat {
    type Action = <Pig as Lab>::Action;
    type Event = <Pig as Lab>::Event;
    const LINGER_TICKS: u32 = 1;

    fn new(seed: u64) -> Self {
        Self(Pig::new(seed), 0)
    }
    fn parse(words: &Words<'_>, scripts: &ScriptLibrary) -> Result<Order<Self::Action>> {
        Pig::parse(words, scripts)
    }
    fn act(&mut self, action: &Self::Action, events: &mut Vec<Self::Event>) -> Result {
        static OUTSIDE: AtomicU64 = AtomicU64::new(0);
        self.0
            .act(action, events)
            .inspect(|()| self.1 = OUTSIDE.fetch_add(1, Ordering::Relaxed))
    }
    fn is_move(action: &Self::Action) -> bool {
        Pig::is_move(action)
    }
    fn summary(&self) -> String {
        self.0.summary()
    }
    fn variables(&self, reveal_secrets: bool) -> Vec<Variable> {
        self.0.variables(reveal_secrets)
    }
    fn report(&self) -> serde_json::Value {
        self.0.report()
    }
    fn checksum(&self, sum: &mut Checksum) {
        self.0.checksum(sum);
    }
    fn table(&self, history: &[(usize, &Self::Event)]) -> Table {
        self.0.table(history)
    }
}

#[test]
fn a_lab_that_is_not_deterministic_is_caught() {
    assert!(
        rewinds_faithfully::<Cheat>(LabId::Pig, 0).is_err_and(|failed| failed.contains("straight"))
    );
}

/// A workbench with branches made, switched and deleted at random in every lab.
fn tangled(seed: u64, commands: usize) -> Workbench {
    let mut rng = Rng::new(seed, "tangle");
    let mut workbench = Workbench::new(seed, LabId::Exp);
    for _ in 0..commands {
        let track = workbench.track();
        let (step, branch) = (
            rng.index(0, track.steps() + 1),
            rng.index(0, track.branches().len()),
        );
        let command = match rng.below(20) {
            0 => Command::ShowLab(LabId::ALL[rng.index(0, 5)]),
            1..=3 => Command::Seek(step),
            4 => Command::TakeOver,
            5 => Command::SwitchBranch(branch),
            6 => Command::DeleteBranch(branch),
            7 => Command::AddBookmark(Bookmark {
                step,
                note: format!("\"{step}\" <&"),
                explain: step % 2 == 0,
            }),
            8 => Command::SetLoop(Some((step / 2, step))),
            _ => Command::Act(random_action(workbench.lab, &mut rng)),
        };
        let endings = |track: &dyn Track, except| {
            let others = (0..track.branches().len()).filter(|&other| Some(other) != except);
            let mut endings: Vec<_> = others
                .map(|other| format!("{:?}", track.outcome(other)))
                .collect();
            endings.sort();
            endings
        };
        let survivors =
            (command == Command::DeleteBranch(branch)).then(|| endings(track, Some(branch)));
        if let (Ok(()), Some(survivors)) = (workbench.execute(command), survivors) {
            assert_eq!(
                endings(workbench.track(), None),
                survivors,
                "deleting one branch leaves the others whole"
            );
        }
    }
    workbench
}

#[test]
fn saving_and_loading_keeps_every_branch() {
    for seed in 0..40 {
        let workbench = tangled(seed, 300);
        let saved = Replay::of(&workbench);
        let text = saved.text().expect("a small file");
        let opened = Replay::parse(&text)
            .and_then(|it| it.open("file", &Progress::default()))
            .expect("our own file");
        assert_eq!(
            (opened.warning, Replay::of(&opened.workbench)),
            (None, saved),
            "seed {seed}"
        );
        for (ours, theirs) in workbench.tracks().zip(opened.workbench.tracks()) {
            assert_eq!(
                (ours.report(), ours.bookmarks(), ours.table().rows.len()),
                (
                    theirs.report(),
                    theirs.bookmarks(),
                    theirs.table().rows.len()
                )
            );
        }
    }
}

#[test]
fn a_mutated_file_opens_or_is_refused() {
    let splinters = [
        "",
        "0",
        "9",
        "-1",
        "99999999999999999999",
        "1e308",
        "\"",
        "[",
        "}",
        "null",
        ";",
        "é",
        "new",
        "wait 9",
    ];
    let (mut opened, mut refused) = (0, 0);
    for seed in 0..10 {
        let text = Replay::of(&tangled(seed, 60)).text().expect("a small file");
        let mut rng = Rng::new(seed, "mutate");
        let digits: Vec<_> = text
            .match_indices(|c: char| c.is_ascii_digit())
            .map(|it| it.0)
            .collect();
        for _ in 0..300 {
            let mut mutant = text.clone();
            let start = if rng.below(2) == 0 {
                digits[rng.index(0, digits.len())]
            } else {
                rng.index(0, text.len())
            };
            mutant.replace_range(
                start..text.len().min(start + rng.index(0, 3)),
                splinters[rng.index(0, splinters.len())],
            );
            match Replay::parse(&mutant).and_then(|it| it.open("file", &Progress::default())) {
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
