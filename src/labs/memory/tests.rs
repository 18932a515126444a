use itertools::Itertools;

use super::analysis::{par, perfect_recall, review_moves};
use super::*;
use crate::labs::testing::{after, assert_near, event_texts, real, refusal, rows, run_lab};
use crate::sim::{Inspect, Lab, Secrets};

fn fixed(actions: &str) -> Memory {
    after(1, &format!("table fixed; {actions}"))
}

fn cards_up(memory: &Memory) -> usize {
    memory.places().filter(|&place| memory.is_up(place)).count()
}

#[test]
fn the_table_is_eight_pairs_face_down() {
    let memory = Memory::new(3);
    let mut cards = memory.cards.clone();
    cards.sort_unstable();
    assert_eq!(cards, [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8]);
    assert_eq!(memory.faces(Secrets::Hidden), vec![vec!["?"; 4]; 4]);
    let rows: Vec<_> = fixed("")
        .faces(Secrets::Revealed)
        .iter()
        .map(|row| row.concat())
        .collect();
    assert_eq!(rows, ["3715", "8264", "5147", "6382"]);
    assert_eq!(
        fixed("flip 1 2").faces(Secrets::Hidden)[0],
        ["?", "7", "?", "?"]
    );
}

#[test]
fn a_match_stays_up_and_a_mismatch_turns_back_after_80_ticks() {
    let matched = fixed("flip 1 1; flip 4 2; wait 500");
    assert_eq!(cards_up(&matched), 2);
    assert_eq!(matched.moves, 1);
    assert!(!matched.needs_ticks());
    assert_eq!(cards_up(&fixed("flip 1 1; flip 1 2; wait 79")), 2);
    let turned_back = fixed("flip 1 1; flip 1 2; wait 80");
    assert_eq!(cards_up(&turned_back), 0);
    assert_eq!(turned_back.moves, 1);
}

#[test]
fn bad_picks_are_refused_with_their_reason() {
    let cases = [
        ("", "flip 5 1", "outside"),
        ("", "flip 1 0", "outside"),
        ("flip 1 1", "flip 1 1", "same card"),
        ("flip 1 1; flip 4 2", "flip 4 2", "already up"),
        ("flip 1 1; flip 1 2; wait 79", "flip 3 3", "mismatch"),
        ("size 8 8", "size 6 11", "32"),
        ("size 1 2", "size 3 3", "whole pairs"),
    ];
    for (actions, action, reason) in cases {
        assert!(
            refusal::<Memory>(&format!("table fixed; {actions}"), action).contains(reason),
            "{action}"
        );
    }
}

#[test]
fn the_game_ends_when_all_cards_are_up() {
    let table = fixed("");
    let flips: Vec<_> = table
        .places()
        .sorted_by_key(|&place| table.card(place))
        .map(|place| Action::Flip(place).to_string())
        .collect();
    assert!(!fixed(&flips[..15].join(";")).is_won());
    assert_eq!(fixed(&flips.join(";")).summary(), "Won in 8 moves");
}

#[test]
fn the_deal_is_fair_and_perfect_recall_averages_par() {
    const DEALS: u64 = 20_000;
    let mut landings = [[0_u32; 8]; 16];
    let mut moves = 0;
    for memory in (0..DEALS).map(Memory::new) {
        for (place, &card) in memory.cards.iter().enumerate() {
            landings[place][usize::from(card) - 1] += 1;
        }
        moves += perfect_recall(&memory.cards).len();
    }
    // Each tolerance is four standard errors.
    for &count in landings.as_flattened() {
        assert_near(count.into(), 2500.0, 188.0);
    }
    assert_near(moves as f64 / DEALS as f64, par(8), 0.025);
}

#[test]
fn par_matches_the_reference() {
    for row in rows("reference/memory.csv") {
        assert_near(par(real(&row[0]) as usize), real(&row[1]), 1e-9);
    }
}

#[test]
fn a_forgotten_partner_is_pointed_out() {
    let history = run_lab::<Memory>(
        1,
        "table fixed; flip 1 1; flip 1 2; wait 80; flip 4 2; flip 1 3",
    );
    let missed_partner: Vec<_> = review_moves(&history.this_game())
        .iter()
        .map(|reviewed| reviewed.missed_partner)
        .collect();
    assert_eq!(missed_partner, [None, Some(Place { row: 1, column: 1 })]);
}

#[test]
fn the_debugger_keeps_face_down_cards_secret() {
    let history = run_lab::<Memory>(1, "table fixed; flip 1 2; flip 2 1; wait 80");
    let mut visible_text = event_texts(&history).concat();
    for variable in history.lab().variables(Secrets::Hidden) {
        visible_text += &variable.value;
    }
    assert!(!visible_text.contains(['7', '8']), "{visible_text}");
}
