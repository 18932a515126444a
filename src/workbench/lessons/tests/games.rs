//! The lessons on Pig and Memory.

use super::{Lesson, moments};
use crate::labs::memory::analysis::{par, review_moves};
use crate::labs::memory::{Memory, PAIR_LIMITS, Place};
use crate::labs::pig::analysis::{Advisor, mean_points, turn_distribution};
use crate::labs::pig::{GOAL, Pig, Seat, Strategy};

#[test]
fn hold() {
    let [rule, turn, late, lost, solved, task, recap] = moments(Lesson::Hold);
    let all_gains: usize = (2..=6).sum();
    let mean_gain = all_gains / 5;
    rule.says(&[
        "A 1 loses".to_owned(),
        format!("{mean_gain} on average"),
        format!("gain {mean_gain} each"),
    ]);
    assert_eq!(rule.right_number(), all_gains as f64);

    let mean_of = |total| mean_points(&turn_distribution(Strategy::HoldAt(total)));
    turn.says(&[
        format!("at {all_gains}"),
        format!(
            "{:.1}% of",
            100.0 * turn_distribution(Strategy::HoldAt(all_gains))[0]
        ),
        format!("{:.2} points", mean_of(all_gains)),
    ]);
    assert!((1..GOAL).all(|total| mean_of(total) <= mean_of(all_gains) + 1e-12));

    let pig = late.lab::<Pig>();
    let ([yours, theirs], total) = (pig.position.scores, pig.position.turn_total);
    late.says(&[format!(
        "You have {yours}, and {total} more this turn. The computer has {theirs}"
    )]);
    let chances = Advisor::new(pig.opponent).solution.choices(pig.position);
    assert!(total >= all_gains && chances.roll > chances.hold + 0.1);
    assert_eq!(late.right_choice(), "Roll on");

    let end = lost.lab::<Pig>().position;
    assert_eq!(
        (end.winner(), end.score(Seat::You)),
        (Some(Seat::Rival), yours + total)
    );
    assert!(
        lost.workbench
            .history()
            .tree()
            .transcript(0)
            .iter()
            .all(|action| !action.starts_with("dice"))
    );
    lost.says(&[]);
    solved.says(&[]);
    assert_eq!(solved.lab::<Pig>(), pig);
    task.says(&[format!("to {GOAL}"), "after a 1".to_owned()]);
    recap.says(&[format!("at {all_gains}")]);
}

#[test]
fn forgotten() {
    let [question, seen, mistake, task, cost, recap] = moments(Lesson::Forgotten);
    let memory = seen.lab::<Memory>();
    question.says(&[format!("{} pairs", memory.pairs())]);
    assert!((question.right_number() - par(memory.pairs())).abs() < 0.05);

    let card = memory.card(memory.first_card().expect("a card is up"));
    let mut phrases = vec![format!("the other {card}")];
    for (row, column) in [(1, 1), (1, 2), (1, 4), (2, 2)] {
        let (choice, there) = (
            format!("Row {row}, column {column}"),
            memory.card(Place { row, column }),
        );
        assert_eq!(choice == seen.right_choice(), there == card);
        phrases.push(if there == card {
            choice
        } else {
            format!("{choice}\nThat is a {there}.")
        });
    }
    seen.says(&phrases);
    assert_eq!((memory.moves, memory.pairs_found()), (3, 0));

    let second = mistake.lab::<Memory>().card(Place { row: 2, column: 3 });
    assert!(mistake.lab::<Memory>().is_up(Place { row: 2, column: 3 }));
    mistake.says(&[format!("up a {second}"), format!("pair of {card}s")]);
    task.says(&[format!("{} moves", task.goal("moves"))]);

    cost.says(&[]);
    let moves = review_moves(&cost.workbench.history().this_game());
    assert!(cost.lab::<Memory>().is_won() && moves.len() as f64 <= task.goal("moves"));
    assert_eq!(moves.iter().filter_map(|it| it.missed_partner).count(), 1);
    let most = *PAIR_LIMITS.end();
    recap.says(&[format!("about {:.1} moves", par(most) / most as f64)]);
}
