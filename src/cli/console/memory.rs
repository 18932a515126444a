//! `steplab memory`.

use itertools::Itertools;

use super::{Game, ask};
use crate::cli::arguments::GameArguments;
use crate::cli::terminal::Output;
use crate::labs::LabId;
use crate::labs::memory::{Action, Memory, Place};
use crate::sim::number::{counted, excerpt, parse_integers};
use crate::sim::{Inspect, Lab, Result, Secrets, refuse};

fn format_table(memory: &Memory) -> String {
    let numbers = (1..=memory.columns).map(|column| column.to_string());
    let mut lines = vec![
        format!("   {}", in_columns(numbers)),
        format!("  +{}", "-".repeat(3 * memory.columns)),
    ];
    for (faces, row) in memory.faces(Secrets::Hidden).into_iter().zip(1..) {
        lines.push(format!("{row} |{}", in_columns(faces)));
    }
    lines.join("\n")
}

fn in_columns(texts: impl IntoIterator<Item = String>) -> String {
    texts.into_iter().map(|text| format!("{text:>3}")).join("")
}

/// Parses one or two card positions from the player's answer.
fn parse_positions(answer: &str) -> Result<Vec<Place>> {
    let spaced = answer
        .replace("and", " ")
        .replace(['(', ')', '[', ']', ';', '&'], " ");
    let numbers = parse_integers(&spaced, "a position", &(0..=1_000_000)).unwrap_or_default();
    if numbers.len() != 2 && numbers.len() != 4 {
        refuse!(
            "`{}` is not a position: give a row and a column for each card, as in (1; 2) and \
             (3; 3)",
            excerpt(answer)
        );
    }
    Ok(numbers
        .chunks(2)
        .map(|pair| Place {
            row: pair[0],
            column: pair[1],
        })
        .collect())
}

/// Returns the cards to flip. They are tried on a copy first, so a bad position flips neither card.
fn parse_move(answer: &str, memory: &Memory) -> Result<Vec<Place>> {
    let mut places = parse_positions(answer)?;
    if let Some(first) = memory.first_card()
        && places.len() == 2
    {
        if places[0] != first {
            refuse!("{first} is already up: give only the second card");
        }
        places.remove(0);
    }
    let mut copy = memory.clone();
    for &place in &places {
        copy.act(&Action::Flip(place), &mut Vec::new())?;
    }
    Ok(places)
}

pub(crate) fn play(arguments: &GameArguments, is_fixed: bool, output: &mut Output) -> Result {
    let mut game = Game::new(LabId::Memory, arguments)?;
    if is_fixed {
        game.act(Action::Table { is_fixed })?;
    }
    output.line(format_args!(
        "Memory, seed {}. Positions are (row; column); q quits.",
        game.workbench.seed
    ));
    loop {
        game.save()?;
        let memory: &Memory = game.workbench.state();
        output.line(format_args!("\n{}", format_table(memory)));
        if memory.is_won() {
            output.line(format_args!(
                "You found all the pairs in {}.",
                counted(memory.moves, "move")
            ));
            return Ok(());
        }
        if memory.needs_ticks() {
            wait_after_mismatch(&mut game, output)?;
            continue;
        }
        let question = match memory.first_card() {
            Some(_) => "The second card?",
            None => "Two positions, or one at a time?",
        };
        let Some(places) = ask(output, question, |answer| parse_move(answer, memory))? else {
            return game.save();
        };
        for place in places {
            game.act(Action::Flip(place))?;
        }
    }
}

fn wait_after_mismatch(game: &mut Game, output: &mut Output) -> Result {
    output.line("No match.");
    while game.workbench.history().lab().needs_ticks() {
        game.tick()?;
    }
    if game.is_on_terminal {
        // Clear the whole screen, because earlier tables on it also show these cards.
        output.clear_screen();
    }
    Ok(())
}
