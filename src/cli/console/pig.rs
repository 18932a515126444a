//! `steplab pig`.

use super::{Game, ask};
use crate::cli::arguments::GameArguments;
use crate::cli::terminal::Output;
use crate::labs::LabId;
use crate::labs::pig::{Action, GOAL, Opponent, Pig, Seat};
use crate::sim::number::excerpt;
use crate::sim::{Inspect, Result, refuse};

fn parse_move(answer: &str) -> Result<Action> {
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
    if let Some(opponent) = opponent {
        game.act(Action::Opponent(opponent))?;
    }
    output.line(format_args!(
        "Pig, seed {}. The first to bank {GOAL} wins; a 1 loses the turn's points.",
        game.workbench.seed
    ));
    let mut events_printed = 0;
    let mut announced_player = None;
    loop {
        while let Some(event) = game.workbench.history().tree().event(events_printed) {
            output.line(format_args!("{}.", event.value));
            events_printed += 1;
        }
        let pig: &Pig = game.workbench.state();
        let position = pig.position;
        if position.winner().is_some() {
            let [yours, theirs] = position.scores;
            output.line(format_args!(
                "Final score: You {yours}, {} {theirs}.",
                pig.name(Seat::Rival)
            ));
            break;
        }
        if announced_player != Some(position.player) {
            announced_player = Some(position.player);
            output.line(format_args!("\n{}.", pig.summary()));
        }

        if pig.needs_ticks() {
            game.tick()?;
        } else if position.turn_total == 0 {
            game.act(Action::Roll)?;
        } else {
            game.save()?;
            match ask(output, "Roll or hold (r/h, q quits)?", parse_move)? {
                Some(action) => game.act(action)?,
                None => break,
            }
        }
    }
    game.save()
}
