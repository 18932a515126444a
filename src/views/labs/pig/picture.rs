//! The scores, the dice, and the two buttons.

use egui::{Align2, Button, Color32, Key, Pos2, Rect, RichText, Ui, UiBuilder, Vec2, pos2, vec2};

use super::Context;
use super::die::Die;
use crate::labs::pig::{Action, GOAL, Opponent, Pig, Seat};
use crate::views::labs::context::{Interaction, with_tooltip};
use crate::views::labs::view::ViewInfo;
use crate::views::widgets::theme::ACCENT;
use crate::views::widgets::{Canvas, confetti, focus_ring, fonts};

/// In a long turn, only this many of the latest rolls are shown.
const ROLLS_SHOWN: usize = 14;
const CARD_SIZE: Vec2 = vec2(355.0, 180.0);
const CENTRED: Align2 = Align2::CENTER_CENTER;

pub(super) fn show(ui: &mut Ui, context: &mut Context<'_>) {
    let canvas = &context.canvas(ui, ViewInfo::DEFAULT_SIZE);
    let has_buttons = context.env.interaction != Interaction::Watch;
    let mut die = Die {
        centre: pos2(if has_buttons { 200.0 } else { 305.0 }, 325.0),
        side: 160.0,
        face: context.lab.rolls.last().copied(),
        angle: 0.0,
    };
    let total_at = die.centre + vec2(195.0, -15.0);

    let animation = context.animation();
    let mut pig = context.lab;
    if let Some(animation) = &animation
        && animation.after.position.winner().is_none()
    {
        // Keep showing the old scores until the die has landed.
        pig = &animation.before;
        die.face = animation.after.rolls.last().copied();
        die = die.tumbling(animation.progress());
    }
    score_card(canvas, pig, Seat::You, pos2(30.0, 30.0));
    score_card(canvas, pig, Seat::Rival, pos2(415.0, 30.0));
    die.paint(canvas);
    turn_total(canvas, pig, total_at);
    rolls(canvas, pig);
    let foot = pos2(400.0, 552.0);
    if pig.position.winner().is_some() {
        canvas.headline(foot, status(pig));
    } else {
        canvas.bold_text(foot, CENTRED, status(pig), 26.0, canvas.palette.text);
    }
    if has_buttons {
        buttons(ui, canvas, context);
    }
    if let Some(animation) = &animation
        && has_a_person_won(pig)
    {
        confetti(canvas, ViewInfo::DEFAULT_SIZE, animation.ticks);
    }
}

fn has_a_person_won(pig: &Pig) -> bool {
    let winner = pig.position.winner();
    winner.is_some_and(|seat| seat == Seat::You || pig.opponent == Opponent::Person)
}

fn buttons(ui: &mut Ui, canvas: &Canvas, context: &mut Context<'_>) {
    let pig = context.lab;
    let moves = [
        ("Roll", Key::R, Action::Roll, pig.may_roll(), 248.0),
        ("Hold", Key::H, Action::Hold, pig.may_hold(), 334.0),
    ];
    for (label, key, action, allowed, top) in moves {
        let mut text =
            RichText::new(label).font(fonts::bold((28.0 * canvas.scale).round().max(8.0)));
        let mut fill = canvas.palette.control;
        if action == Action::Roll {
            text = text.color(Color32::WHITE);
            fill = ACCENT;
        }
        let place = canvas.screen_rect(Rect::from_min_size(pos2(520.0, top), vec2(170.0, 70.0)));
        let button = Button::new(text)
            .fill(fill)
            .corner_radius(12.0 * canvas.scale);
        let mut on_canvas = ui.new_child(UiBuilder::new().id_salt(label).max_rect(place));
        if allowed.is_err() {
            on_canvas.disable();
        }
        let response = on_canvas.put(place, button);
        focus_ring(ui, &response);
        if with_tooltip(response, key, allowed).clicked() {
            context.act(action);
        }
    }
}

fn turn_total(canvas: &Canvas, pig: &Pig, at: Pos2) {
    let palette = canvas.palette;
    let total: usize = pig.rolls.iter().map(|&face| usize::from(face)).sum();
    let (points, caption, colour) = match pig.rolls.last() {
        Some(1) => (total - 1, "lost to a 1", palette.red),
        Some(_) if pig.position.turn_total == 0 => (total, "banked", palette.green),
        _ => (total, "this turn", palette.text),
    };
    canvas.bold_text(at, CENTRED, points, 84.0, colour);
    canvas.text(at + vec2(0.0, 62.0), CENTRED, caption, 22.0, palette.faint);
}

fn rolls(canvas: &Canvas, pig: &Pig) {
    if pig.rolls.is_empty() {
        return;
    }
    let hidden = pig.rolls.len().saturating_sub(ROLLS_SHOWN);
    let shown = &pig.rolls[hidden..];
    let first_x = 425.0 - 25.0 * shown.len() as f32;
    for (index, &face) in shown.iter().enumerate() {
        let die = Die {
            centre: pos2(first_x + 50.0 * index as f32, 478.0),
            side: 42.0,
            face: Some(face),
            angle: 0.0,
        };
        die.paint(canvas);
    }
    let mut caption = match pig.roller {
        Seat::You => "Your rolls".to_owned(),
        Seat::Rival => format!("{}'s rolls", pig.name(Seat::Rival)),
    };
    if hidden > 0 {
        caption = format!("{caption}, after {hidden} more");
    }
    canvas.text(
        pos2(400.0, 436.0),
        CENTRED,
        caption,
        17.0,
        canvas.palette.faint,
    );
}

fn status(pig: &Pig) -> String {
    if pig.computer_to_move().is_some() {
        return "The computer is playing…".to_owned();
    }
    let rival = pig.name(Seat::Rival);
    let choice = if pig.position.turn_total == 0 {
        "roll the die"
    } else {
        "roll again, or hold?"
    };
    match (pig.position.winner(), pig.position.player) {
        (Some(Seat::You), _) => "You win!".to_owned(),
        (Some(Seat::Rival), _) => format!("{rival} wins"),
        (None, Seat::You) => format!("Your turn: {choice}"),
        (None, Seat::Rival) => format!("{rival}: {choice}"),
    }
}

fn score_card(canvas: &Canvas, pig: &Pig, seat: Seat, corner: Pos2) {
    let palette = canvas.palette;
    let card = Rect::from_min_size(corner, CARD_SIZE);
    let inner = card.shrink(22.0);
    let colour = if seat == Seat::You {
        palette.blue
    } else {
        palette.amber
    };
    let is_active = pig.position.player == seat;
    if is_active {
        canvas.fill(card, 14.0, palette.tint(colour));
        canvas.outline(card, 14.0, 3.0, colour);
    } else {
        canvas.fill(card, 14.0, palette.panel);
        canvas.outline(card, 14.0, 1.0, palette.line);
    }
    canvas.bold_text(
        inner.left_top(),
        Align2::LEFT_TOP,
        pig.name(seat),
        24.0,
        palette.text,
    );
    if is_active {
        let badge = if pig.position.winner().is_some() {
            "WINNER"
        } else {
            "TO PLAY"
        };
        canvas.label(inner.right_top(), Align2::RIGHT_TOP, badge, 16.0, colour);
    }

    let score = pig.position.score(seat);
    let if_held = if is_active {
        score + pig.position.turn_total
    } else {
        score
    };
    let aside = if if_held > score {
        format!("{if_held} if held")
    } else {
        format!("of {GOAL}")
    };
    let score_at = inner.left_center() + vec2(0.0, 6.0);
    canvas.bold_text(score_at, Align2::LEFT_CENTER, score, 68.0, palette.text);
    let aside_at = inner.right_center() + vec2(0.0, 22.0);
    canvas.text(aside_at, Align2::RIGHT_CENTER, aside, 19.0, palette.faint);

    let bar = inner.with_min_y(inner.bottom() - 14.0);
    canvas.fill(bar, 7.0, palette.line);
    fill_bar(
        canvas,
        bar,
        if_held,
        palette.paper.lerp_to_gamma(colour, 0.5),
    );
    fill_bar(canvas, bar, score, colour);
}

/// Fills the bar in proportion to `points`. A full bar is the winning score.
fn fill_bar(canvas: &Canvas, bar: Rect, points: usize, colour: Color32) {
    if points > 0 {
        let width = bar.width() * points.min(GOAL) as f32 / GOAL as f32;
        canvas.fill(bar.with_max_x(bar.left() + width), 7.0, colour);
    }
}
