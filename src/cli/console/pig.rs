//! `steplab pig`.

use super::{Game, ask};
use crate::cli::arguments::GameArguments;
use crate::cli::terminal::Output;
use crate::labs::pig::{Action, GOAL, Opponent, Seat};
use crate::sim::number::excerpt;
use crate::sim::{Lab, Result, refuse};
use crate::workbench::LabId;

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
                .perform(&Action::Opponent(opponent).to_string())
        })
        .transpose()?;
    output.line(format_args!(
        "Pig, seed {}. The first to bank {GOAL} wins; a 1 loses the turn's points.",
        game.workbench.seed
    ));
    let (mut told, mut announced) = (0, None);
    loop {
        let (track, pig) = (game.workbench.track(), game.workbench.pig.state());
        while let Some(event) = track.event(told) {
            output.line(format_args!("{}.", event.text));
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
            game.workbench.perform(&Action::Roll.to_string())?;
        } else {
            game.keep()?;
            let Some(action) = ask(output, "Roll or hold (r/h, q quits)?", understand)? else {
                break;
            };
            game.workbench.perform(&action.to_string())?;
        }
    }
    game.keep()
}
