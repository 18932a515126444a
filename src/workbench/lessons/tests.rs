//! Every figure in a lesson's notes, against what the lab computes.

use super::LESSONS;
use crate::labs::Listed;
use crate::labs::cannon::{Cannon, Physics};
use crate::labs::exp::{Exp, ExpLab, Method, N_LIMITS};
use crate::labs::memory::Memory;
use crate::labs::memory::analysis::{par, review};
use crate::labs::pig::analysis::Advisor;
use crate::labs::pig::{Pig, Seat};
use crate::labs::shuffle::Shuffle;
use crate::labs::shuffle::analysis::exact::ExactShuffle;
use crate::platform::{Progress, run_now};
use crate::sim::number::grouped;
use crate::sim::{Bookmark, TICK_SECONDS, Watchdog};
use crate::workbench::Workbench;

/// A lesson at one of its bookmarks.
struct Moment {
    workbench: Workbench,
    note: String,
}

fn moments<const COUNT: usize>(title: &str) -> [Moment; COUNT] {
    let lesson = LESSONS
        .iter()
        .find(|lesson| lesson.title == title)
        .expect(title);
    let opened = run_now(lesson.open(&Progress::default())).expect(title);
    let bookmarks: Vec<&Bookmark> = opened.workbench.history().tree().bookmarks().collect();
    assert_eq!(bookmarks.len(), COUNT, "{title}");
    std::array::from_fn(|index| {
        let mut workbench = opened.workbench.clone();
        workbench.pause_at(bookmarks[index].step);
        let note = bookmarks[index].note.clone();
        Moment { workbench, note }
    })
}

impl Moment {
    fn lab<L: Listed>(&self) -> &L {
        self.workbench.state()
    }

    fn exp(&self) -> Exp {
        self.lab::<ExpLab>().exp
    }

    /// The note holds each of these phrases, and no figure outside them.
    #[track_caller]
    fn says(&self, phrases: &[String]) {
        let mut rest = self.note.clone();
        for phrase in phrases {
            assert!(rest.contains(phrase), "`{phrase}` is not in: {}", self.note);
            rest = rest.replace(phrase, "");
        }
        assert!(
            !rest.contains(char::is_numeric),
            "a figure is unchecked: {rest}"
        );
    }
}

fn in_words(number: f64) -> &'static str {
    match number.round() as usize {
        2 => "two",
        3 => "three",
        20 => "Twenty",
        _ => "some other number",
    }
}

#[test]
fn every_lesson_opens_on_a_question_and_ends_in_explain() {
    assert_eq!(LESSONS.len(), 7, "a new lesson needs a test of its figures");
    for lesson in LESSONS {
        let workbench = run_now(lesson.open(&Progress::default()))
            .expect(lesson.title)
            .workbench;
        let bookmarks: Vec<_> = workbench.history().tree().bookmarks().collect();
        assert_eq!(workbench.lab, lesson.lab);
        assert_eq!(workbench.history().step(), bookmarks[0].step);
        assert!(bookmarks[0].note.contains("Predict") && bookmarks[bookmarks.len() - 1].explain);
    }
}

#[test]
fn the_sum_that_never_gets_there() {
    let [question, largest, settled, why] = moments("The sum that never gets there");
    let exp = question.exp();
    let target = exp.target();
    question.says(&[format!("e to the −{} is about {target:.2e}", -exp.x)]);

    let partials: Vec<_> = exp.method.partials(exp.x).take(*N_LIMITS.end()).collect();
    let n = largest.exp().n;
    largest.says(&[
        format!("{} terms in", in_words(n as f64)),
        format!("term is {:.0} million", partials[n].term / 1e6),
        format!("{} billionths", in_words(target * 1e9)),
    ]);

    let exp = settled.exp();
    let sum = exp.sum();
    settled.says(&[format!(
        "{sum:.2e}: {} times too large",
        in_words(sum / target)
    )]);
    assert!(
        partials[exp.n..]
            .iter()
            .all(|partial| partial.sum.to_bits() == sum.to_bits())
    );
    assert!(
        partials
            .iter()
            .all(|partial| (partial.sum / target - 1.0).abs() > 0.1)
    );

    let digits = f64::from(f64::MANTISSA_DIGITS) * std::f64::consts::LOG10_2;
    why.says(&[format!("keeps {digits:.0} digits")]);
    let mended = Exp {
        method: Method::Reciprocal,
        ..why.exp()
    };
    assert!((mended.sum() / target - 1.0).abs() < 1e-14);
}

#[test]
fn the_factorial_that_wraps_round() {
    let [question, well, wrong] = moments("The factorial that wraps round");
    let early = well.exp();
    let late = wrong.exp();
    question.says(&[
        format!("{}-bit int", i32::BITS),
        format!("do {} terms", late.n),
        format!("e to the {}, which is {:.2}", late.x, late.target()),
        format!("than {} terms", early.n),
    ]);

    // The lab's terms are those of the true series for as long as k! fits.
    let sound = Method::RunningTerm.partials(late.x);
    let terms = late.method.partials(late.x).zip(sound);
    let is_sound = |term: f64, wanted: f64| (term / wanted - 1.0).abs() < 1e-12;
    let first_wrong = terms
        .take_while(|(partial, wanted)| is_sound(partial.term, wanted.term))
        .count();
    well.says(&[
        format!("n = {} all is well: the sum is {:.2}", early.n, early.sum()),
        format!("{}! still fits", first_wrong - 1),
    ]);
    wrong.says(&[
        format!("n = {} the sum is {}", late.n, grouped(late.sum().round())),
        format!("{first_wrong}! wrapped"),
    ]);
}

#[test]
fn the_hold_that_lost_the_game() {
    let [mut question, lost, why] = moments("The hold that lost the game");
    let position = question.lab::<Pig>().position;
    let [yours, theirs] = position.scores;
    let total = position.turn_total;
    question.says(&[
        format!("You have {yours}, and {total} more this turn. The computer has {theirs}"),
        format!("hold at {total}"),
    ]);

    assert_eq!(lost.lab::<Pig>().position.winner(), Some(Seat::Rival));
    assert_eq!(lost.lab::<Pig>().rolls.len(), 1);
    for action in ["roll", "roll", "hold"] {
        question
            .workbench
            .record_text(action, &Watchdog::default())
            .expect(action);
    }
    let won = question.lab::<Pig>();
    assert_eq!(won.position.winner(), Some(Seat::You));
    let [.., first, second] = won.rolls[..] else {
        panic!("too few rolls")
    };
    assert_eq!(first, second);
    lost.says(&[format!("two {first}s")]);

    why.says(&[]);
    let chances = Advisor::new(why.lab::<Pig>().opponent)
        .solution
        .choices(position);
    assert!(chances.roll > chances.hold);
}

#[test]
fn the_card_you_had_already_seen() {
    let [question, seen, slip] = moments("The card you had already seen");
    let memory = seen.lab::<Memory>();
    question.says(&[
        format!("{} moves", in_words(memory.moves as f64)),
        format!("all {} pairs", memory.pairs()),
    ]);
    let card = memory.card(memory.first_card().expect("a card is up"));
    seen.says(&[format!("Here is a {card}")]);

    let moves = review(&slip.workbench.history().this_game());
    let partner = moves
        .last()
        .and_then(|last| last.forgotten)
        .expect("a slip");
    slip.says(&[
        format!("It was at {partner}"),
        format!("about {:.1} moves", par(memory.pairs())),
    ]);
}

fn exact(shuffle: &Shuffle) -> ExactShuffle {
    ExactShuffle::new(&shuffle.program, shuffle.size, &Watchdog::default())
}

#[test]
fn the_shuffle_that_looks_fair() {
    let [question, mixed, map, why] = moments("The shuffle that looks fair");
    let draw = "random(0, n)".to_owned();
    assert!(question.lab::<Shuffle>().program.source().contains(&draw));
    question.says(&[format!("j = {draw}")]);
    assert_eq!(
        mixed.lab::<Shuffle>().swaps_made(),
        mixed.lab::<Shuffle>().size
    );
    mixed.says(&[]);
    map.says(&[]);

    let orders = exact(why.lab()).orders.expect("few paths");
    assert!(!orders.is_fair());
    let count = orders.outcomes.len();
    why.says(&[
        format!(
            "With {} items there are {} paths and {count} orders",
            orders.size, orders.paths
        ),
        draw,
    ]);
}

#[test]
fn off_by_one_and_nothing_stays_put() {
    let [question, none, why] = moments("Off by one, and nothing stays put");
    let items = &none.lab::<Shuffle>().items;
    assert!(items.iter().zip(1..).all(|(&item, start)| item != start));
    let matrix = exact(why.lab()).matrix.expect("a built-in has a matrix");
    assert!((0..items.len()).all(|row| matrix[row][row].abs() < 1e-15));
    for moment in [question, none, why] {
        moment.says(&[]);
    }
}

/// How much higher than the formula's the ball is after four seconds, in steps of `dt`.
fn error_in_height(physics: Physics, degrees: f64, dt: f64) -> f64 {
    let start = physics.launch(degrees);
    let mut body = start;
    for _ in 0..(4.0 / dt).round() as usize {
        body = physics.step(body, dt);
    }
    body.position.y - (start.position.y + start.velocity.y * 4.0 - physics.gravity * 8.0)
}

#[test]
fn the_ball_that_flies_too_high() {
    let [question, apex, why] = moments("The ball that flies too high");
    let shot = apex.lab::<Cannon>().shot.expect("a ball in flight");
    let physics = shot.physics;
    let degrees = shot.aim as f64;
    let start = physics.launch(degrees);
    let height = start.position.y + start.velocity.y.powi(2) / (2.0 * physics.gravity);
    question.says(&[
        format!("At {degrees}° and {} m/s", physics.speed),
        format!("apex at {height:.2} m"),
    ]);

    let flight = physics.flight(degrees, TICK_SECONDS).take(330);
    let highest = flight.map(|body| body.position.y).fold(0.0, f64::max);
    assert!((shot.body.position.y - highest).abs() < 1e-9 && highest > height);
    apex.says(&[format!("its apex is {highest:.2} m")]);

    why.says(&["g·t·dt/2".to_owned()]);
    for dt in [TICK_SECONDS, TICK_SECONDS / 2.0] {
        let error = error_in_height(physics, degrees, dt);
        assert!((error - physics.gravity * 4.0 * dt / 2.0).abs() < 1e-9);
    }
}
