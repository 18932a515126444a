//! The scores and the dice.

use egui::{Align2, Color32, Pos2, Rect, Vec2, pos2, vec2};

use crate::labs::pig::{GOAL, Pig, Seat};
use crate::views::widgets::Canvas;

/// Of a long turn, so many of the latest rolls are shown.
const ROLLS_SHOWN: usize = 14;
const CARD_SIZE: Vec2 = vec2(355.0, 180.0);
const CENTRED: Align2 = Align2::CENTER_CENTER;

pub(super) fn show(canvas: &Canvas, pig: &Pig) {
    score_card(canvas, pig, Seat::You, pos2(30.0, 30.0));
    score_card(canvas, pig, Seat::Rival, pos2(415.0, 30.0));
    die(canvas, pos2(305.0, 325.0), 160.0, pig.rolls.last().copied());
    turn_total(canvas, pig);
    rolls(canvas, pig);
    canvas.bold_text(
        pos2(400.0, 552.0),
        CENTRED,
        status(pig),
        26.0,
        canvas.palette.text,
    );
}

fn turn_total(canvas: &Canvas, pig: &Pig) {
    let palette = canvas.palette;
    let total: usize = pig.rolls.iter().map(|&face| usize::from(face)).sum();
    let (points, fate, colour) = match pig.rolls.last() {
        Some(1) => (total - 1, "lost to a 1", palette.red),
        Some(_) if pig.position.turn_total == 0 => (total, "banked", palette.green),
        _ => (total, "this turn", palette.text),
    };
    canvas.bold_text(pos2(500.0, 310.0), CENTRED, points, 84.0, colour);
    canvas.text(pos2(500.0, 372.0), CENTRED, fate, 22.0, palette.faint);
}

fn rolls(canvas: &Canvas, pig: &Pig) {
    if pig.rolls.is_empty() {
        return;
    }
    let hidden = pig.rolls.len().saturating_sub(ROLLS_SHOWN);
    let shown = &pig.rolls[hidden..];
    let first_x = 425.0 - 25.0 * shown.len() as f32;
    for (index, &face) in shown.iter().enumerate() {
        die(
            canvas,
            pos2(first_x + 50.0 * index as f32, 478.0),
            42.0,
            Some(face),
        );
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

/// Fills as much of the bar as the points are of the goal.
fn fill_bar(canvas: &Canvas, bar: Rect, points: usize, colour: Color32) {
    if points > 0 {
        let width = bar.width() * points.min(GOAL) as f32 / GOAL as f32;
        canvas.fill(bar.with_max_x(bar.left() + width), 7.0, colour);
    }
}

/// `face` is `None` before the first roll.
fn die(canvas: &Canvas, centre: Pos2, side: f32, face: Option<u8>) {
    const INK: Color32 = Color32::from_rgb(23, 32, 51);
    let body = Rect::from_center_size(centre, Vec2::splat(side));
    let shadow = body.translate(vec2(0.0, side * 0.04));
    let ink = if face == Some(1) {
        canvas.palette.red
    } else {
        INK
    };
    canvas.fill(shadow, side * 0.18, canvas.palette.line);
    canvas.fill(body, side * 0.18, Color32::WHITE);
    canvas.outline(body, side * 0.18, (side * 0.02).max(1.5), ink);
    let Some(face) = face else {
        canvas.bold_text(centre, CENTRED, "?", side * 0.55, Color32::GRAY);
        return;
    };

    // Pips come in opposite pairs, with one in the middle of an odd face.
    let pip = |place: Vec2| canvas.disc(centre + place * side * 0.26, side * 0.09, ink);
    let pairs = [vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(1.0, 0.0)];
    for place in pairs.into_iter().take(usize::from(face / 2)) {
        pip(place);
        pip(-place);
    }
    if face % 2 == 1 {
        pip(Vec2::ZERO);
    }
}
