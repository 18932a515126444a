//! `steplab pig`.

use super::{Game, ask};
use crate::cli::arguments::GameArguments;
use crate::cli::terminal::Output;
use crate::labs::LabId;
use crate::labs::pig::{Action, GOAL, Opponent, Seat};
use crate::sim::number::excerpt;
use crate::sim::{Inspect, Result, refuse};

fn understand(answer: &str) -> Result<Action> {
    match answer {
        "r" | "roll" => Ok(Action::Roll),
        "h" | "hold" => Ok(Action::Hold),
        _ => refuse!(
            "`{}` is not a move: type r to roll, h to hold or q to quit",
            excerpt(answer)
        ),
    }
}

pub(crate) fn play(
    arguments: &GameArguments,
    opponent: Option<Opponent>,
    output: &mut Output,
) -> Result {
    let mut game = Game::new(LabId::Pig, arguments)?;
    opponent
        .map(|opponent| {
            game.workbench
                .record_text(&Action::Opponent(opponent).to_string())
        })
        .transpose()?;
    output.line(format_args!(
        "Pig, seed {}. The first to bank {GOAL} wins; a 1 loses the turn's points.",
        game.workbench.seed
    ));
    let (mut told, mut announced) = (0, None);
    loop {
        let (history, pig) = (
            game.workbench.history(),
            game.workbench.state::<crate::labs::pig::Pig>(),
        );
        while let Some(event) = history.tree().event(told) {
            output.line(format_args!("{}.", event.value));
            told += 1;
        }
        let position = pig.position;
        if position.winner().is_some() {
            output.line(format_args!(
                "Final score: You {}, {} {}.",
                position.scores[0],
                pig.name(Seat::Rival),
                position.scores[1]
            ));
            break;
        }
        if announced.replace(position.player) != Some(position.player) {
            output.line(format_args!("\n{}.", pig.summary()));
        }
        if pig.needs_ticks() {
            game.tick()?;
        } else if position.turn_total == 0 {
            game.workbench.record_text(&Action::Roll.to_string())?;
        } else {
            game.keep()?;
            let Some(action) = ask(output, "Roll or hold (r/h, q quits)?", understand)? else {
                break;
            };
            game.workbench.record_text(&action.to_string())?;
        }
    }
    game.keep()
}
