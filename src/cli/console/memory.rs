//! `steplab memory`.

use super::{Game, ask};
use crate::cli::arguments::GameArguments;
use crate::cli::terminal::Output;
use crate::labs::LabId;
use crate::labs::memory::{Action, Memory, Place};
use crate::sim::number::{self, counted, excerpt};
use crate::sim::{Inspect, Lab, Result, Secrets, refuse};

fn table(memory: &Memory) -> String {
    let cells = |texts: Vec<String>| {
        texts
            .iter()
            .map(|text| format!("{text:>3}"))
            .collect::<Vec<_>>()
            .concat()
    };
    let mut lines = vec![format!(
        "   {}",
        cells(
            (1..=memory.columns)
                .map(|column| column.to_string())
                .collect()
        )
    )];
    lines.push(format!("  +{}", "-".repeat(3 * memory.columns)));
    lines.extend(
        memory
            .faces(Secrets::Hidden)
            .into_iter()
            .zip(1..)
            .map(|(faces, row)| format!("{row} |{}", cells(faces))),
    );
    lines.join("\n")
}

/// The flips in an answer. They are tried on a copy, so that one bad position turns up neither card.
fn understand(answer: &str, memory: &Memory) -> Result<Vec<Action>> {
    let spaced = answer
        .replace("and", " ")
        .replace(['(', ')', '[', ']', ',', ';', '&'], " ");
    let numbers: Result<Vec<_>> = spaced
        .split_whitespace()
        .map(|word| number::whole_in(word, "a position", 0..=1_000_000))
        .collect();
    let mut places = match (numbers.as_deref(), memory.first_card()) {
        (Ok(&[row, column]), _) => vec![Place { row, column }],
        (Ok(&[a, b, c, d]), first)
            if first.is_none_or(|first| first == Place { row: a, column: b }) =>
        {
            vec![Place { row: a, column: b }, Place { row: c, column: d }]
        }
        (Ok([_, _, _, _]), Some(first)) => {
            refuse!("{first} is already up: give only the second card")
        }
        _ => refuse!(
            "`{}` is not a position: give a row and a column for each card, as in (1; 2) and (3; 3)",
            excerpt(answer)
        ),
    };
    if places.len() == 2 && memory.first_card().is_some() {
        places.remove(0);
    }
    let mut trial = memory.clone();
    places
        .into_iter()
        .map(Action::Flip)
        .map(|flip| trial.act(&flip, &mut Vec::new()).map(|()| flip))
        .collect()
}

pub(crate) fn play(arguments: &GameArguments, is_fixed: bool, output: &mut Output) -> Result {
    let mut game = Game::new(LabId::Memory, arguments)?;
    if is_fixed {
        game.workbench
            .record_text(&Action::Table { is_fixed }.to_string())?;
    }
    output.line(format_args!(
        "Memory, seed {}. Positions are (row; column); q quits.",
        game.workbench.seed
    ));
    loop {
        let memory = game.workbench.state::<crate::labs::memory::Memory>();
        output.line(format_args!("\n{}", table(memory)));
        game.keep()?;
        if memory.is_won() {
            output.line(format_args!(
                "You found all the pairs in {}.",
                counted(memory.moves, "move")
            ));
            return Ok(());
        }
        if memory.needs_ticks() {
            output.line("No match.");
            while game.workbench.history().lab().needs_ticks() {
                game.tick()?;
            }
            if game.is_watched {
                // The whole screen, since earlier tables on it show these cards too.
                output.write("\x1b[H\x1b[J");
            }
            continue;
        }
        let is_second = memory.first_card().is_some();
        let question = if is_second {
            "The second card?"
        } else {
            "Two positions, or one at a time?"
        };
        let Some(flips) = ask(output, question, |answer| understand(answer, memory))? else {
            return game.keep();
        };
        flips
            .iter()
            .try_for_each(|flip| game.workbench.record_text(&flip.to_string()))?;
    }
}
