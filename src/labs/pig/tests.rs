use super::analysis::{Advisor, duel, mean_points, turn_distribution};
use super::rules::{Die, play_turn};
use super::solver::Solution;
use super::*;
use crate::labs::testing::{after, assert_near, lab_of, real, refusal, rows, run_lab};
use crate::sim::{Inspect, Lab, Rng};

fn position(actions: &str) -> Position {
    after::<Pig>(1, actions).position
}

/// Actions that roll `count` sixes.
fn sixes(count: usize) -> String {
    format!("dice {}; {}", "6 ".repeat(count), "roll; ".repeat(count))
}

/// Plays a whole game in the lab between two strategies, and returns the final position.
fn played_out(seed: u64, yours: Strategy, theirs: Strategy) -> Position {
    let mut pig = Pig::new(seed);
    pig.opponent = Opponent::Computer(theirs);
    while pig.position.winner().is_none() {
        if pig.needs_ticks() {
            pig.tick(&mut Vec::new());
        } else if yours.should_hold(pig.position) {
            pig.act(&Action::Hold, &mut Vec::new()).expect("a hold");
        } else {
            pig.act(&Action::Roll, &mut Vec::new()).expect("a roll");
        }
    }
    pig.position
}

#[test]
fn you_go_first_and_must_roll_before_holding() {
    assert_eq!(
        position(""),
        Position {
            scores: [0, 0],
            player: Seat::You,
            turn_total: 0
        }
    );
    assert!(refusal::<Pig>("", "hold").contains("roll"));
}

#[test]
fn a_hold_banks_the_turn_and_a_one_loses_it() {
    assert_eq!(
        position("dice 4 5; roll; roll; hold"),
        Position {
            scores: [9, 0],
            player: Seat::Rival,
            turn_total: 0
        }
    );
    assert_eq!(
        position("dice 4 1; roll; roll"),
        Position {
            scores: [0, 0],
            player: Seat::Rival,
            turn_total: 0
        }
    );
    assert_eq!(after::<Pig>(1, "dice 4 1; roll; roll").rolls, [4, 1]);
}

#[test]
fn the_computer_acts_every_24_ticks_and_holds_at_20() {
    let start = "dice 1 6 6 5 2 2; roll";
    let totals = [23, 24, 47, 48, 96, 120]
        .map(|ticks| position(&format!("{start}; wait {ticks}")).turn_total);
    assert_eq!(totals, [0, 6, 6, 12, 19, 21]);
    assert_eq!(position("dice 1 5 5 5 5; roll; wait 999").scores, [0, 20]);
    let history = run_lab::<Pig>(1, "dice 1 5 5 5 5; roll; wait 999");
    assert_eq!(history.tree().ticks_until(history.step()), 120);
    assert!(refusal::<Pig>(start, "roll").contains("computer"));
}

#[test]
fn the_computer_holds_early_when_that_wins() {
    let turns = "dice 1 6 6 6 6; roll; wait 999; ".repeat(4);
    let end = position(&format!("{turns} dice 1 4; roll; wait 999"));
    assert_eq!((end.scores, end.winner()), ([0, 100], Some(Seat::Rival)));
}

#[test]
fn only_banked_points_win_and_they_win_at_once() {
    assert_eq!(position(&sixes(17)).winner(), None);
    let won = format!("{} hold", sixes(17));
    assert_eq!(position(&won).winner(), Some(Seat::You));
    assert!(!after::<Pig>(1, &won).needs_ticks());
    assert!(refusal::<Pig>(&won, "roll").contains("over"));
    assert_eq!(position(&format!("{won}; new")), Position::START);
}

#[test]
fn a_second_person_takes_the_other_seat() {
    assert_eq!(
        position("opponent person; dice 1 5; roll; roll; hold").scores,
        [0, 5]
    );
}

#[test]
fn moves_made_one_at_a_time_agree_with_the_plain_turn() {
    let yours = Strategy::HoldAt(25);
    let theirs = Strategy::CLASSIC;
    for seed in 0..200 {
        let mut die = Die::fair(Rng::new(seed, "pig"));
        let mut position = Position::START;
        while position.winner().is_none() {
            let strategy = match position.player {
                Seat::You => yours,
                Seat::Rival => theirs,
            };
            position = play_turn(position, strategy, &mut die);
        }
        assert_eq!(played_out(seed, yours, theirs), position, "seed {seed}");
    }
}

#[test]
fn exact_odds_match_the_reference() {
    let strategy = |name: &str| Strategy::parse(name).expect("a strategy");
    for row in rows("reference/pig-duels.csv") {
        assert_near(
            duel(strategy(&row[0]), strategy(&row[1])),
            real(&row[2]),
            5e-8,
        );
    }
    let advisor = Advisor::new(Opponent::Computer(Strategy::CLASSIC));
    assert_near(advisor.solution.chance(Position::START), 0.587_367_6, 5e-8);
    let turn = turn_distribution(Strategy::CLASSIC);
    for row in rows("reference/pig-turn.csv") {
        assert_near(turn[real(&row[0]) as usize], real(&row[1]), 1e-9);
    }
    assert_near(mean_points(&turn), 8.1418, 5e-5);
}

#[test]
fn every_turn_start_of_the_solution_is_a_fixed_point() {
    let solution = Solution::optimal();
    for yours in 0..GOAL {
        for theirs in 0..GOAL {
            let position = Position {
                scores: [yours, theirs],
                ..Position::START
            };
            let after_rolling = solution.choices(position).roll;
            assert_near(solution.chance(position), after_rolling, 1e-11);
        }
    }
    assert_eq!(solution.threshold(0, 0), 21);
}

#[test]
fn played_games_agree_with_the_exact_odds() {
    const GAMES: u64 = 20_000;
    for (yours, theirs) in [
        (Strategy::HoldAt(25), Strategy::CLASSIC),
        (Strategy::CLASSIC, Strategy::Optimal),
    ] {
        let mut wins = 0;
        for seed in 0..GAMES {
            if played_out(seed, yours, theirs).winner() == Some(Seat::You) {
                wins += 1;
            }
        }
        // The tolerance is three standard errors.
        assert_near(f64::from(wins) / GAMES as f64, duel(yours, theirs), 0.0106);
    }
}

#[test]
fn holding_too_early_has_a_cost_and_a_correct_roll_has_none() {
    let history = run_lab::<Pig>(1, "dice 3 3; roll; roll; hold");
    let game = history.this_game();
    let review = Advisor::new(lab_of::<Pig>(&history).opponent).review(&game);
    let [roll, hold] = review.decisions[..] else {
        panic!("two decisions were made: {review:?}");
    };
    assert!(!roll.held && roll.cost <= 0.01);
    assert!(hold.held && hold.cost > 0.01);
    assert_eq!(review.chances.len(), 4);
}

#[test]
fn only_an_unknown_opponent_is_offered_a_person() {
    let error = Opponent::parse("x").expect_err("x is no opponent");
    assert!(error.to_string().contains("choose person, optimal or"));
    let error = Strategy::parse("x").expect_err("x is no strategy");
    assert!(error.to_string().contains("choose optimal or"));
}
