//! The scores and the dice.

use egui::{Align2, Color32, Pos2, Rect, Ui, Vec2, pos2, vec2};

use super::Context;
use super::die::Die;
use crate::labs::pig::{GOAL, Opponent, Pig, Seat};
use crate::views::widgets::{Canvas, confetti};

// In the canvas's units.
const LEAST_SIZE: Vec2 = vec2(440.0, 520.0);
const LEAST_STRIP_SIZE: Vec2 = vec2(600.0, 220.0);
const MARGIN: f32 = 16.0;
const CARD_SIZE: Vec2 = vec2(380.0, 150.0);
const WIDE_CARD: f32 = 290.0;
const ROLL_SPACING: f32 = 48.0;
const CENTRED: Align2 = Align2::CENTER_CENTER;

struct Layout {
    cards: [Rect; 2],
    /// Halfway between the die and the turn's total.
    middle: Pos2,
    die_side: f32,
    /// The middle of the row of the turn's rolls, if there is room for one.
    rolls: Option<Pos2>,
    status: Pos2,
}

impl Layout {
    /// The scores are above the dice, and spare height is shared between the rows.
    fn stacked(size: Vec2) -> Self {
        let gap = ((size.y - 410.0) / 5.0).min(44.0);
        let top = (size.y - 410.0 - 3.0 * gap) / 2.0;
        let (x, below) = (size.x / 2.0, top + CARD_SIZE.y + gap);
        let card = vec2((x - 1.5 * MARGIN).min(CARD_SIZE.x), CARD_SIZE.y);
        let lefts = [x - MARGIN / 2.0 - card.x, x + MARGIN / 2.0];
        Self {
            cards: lefts.map(|left| Rect::from_min_size(pos2(left, top), card)),
            middle: pos2(x, below + 75.0),
            die_side: 150.0,
            rolls: Some(pos2(x, below + gap + 200.0)),
            status: pos2(x, below + 2.0 * gap + 240.0),
        }
    }

    /// For a low stage: the dice are between the scores.
    fn strip(size: Vec2) -> Self {
        let middle = (size / 2.0).to_pos2() - vec2(0.0, 24.0);
        let card = vec2((middle.x - 135.0).min(CARD_SIZE.x), CARD_SIZE.y);
        let offset = vec2(125.0 + card.x / 2.0, 0.0);
        Self {
            cards: [middle - offset, middle + offset].map(|it| Rect::from_center_size(it, card)),
            middle,
            die_side: 96.0,
            rolls: None,
            status: middle + vec2(0.0, 104.0),
        }
    }
}

pub(super) fn show(ui: &mut Ui, context: &mut Context<'_>) {
    let is_low = ui.available_height() < 0.6 * LEAST_SIZE.y;
    let canvas = &context.stage(ui, if is_low { LEAST_STRIP_SIZE } else { LEAST_SIZE });
    let arrange = if is_low {
        Layout::strip
    } else {
        Layout::stacked
    };
    let layout = arrange(canvas.bounds().size());
    let apart = vec2(0.62 * layout.die_side, 0.0);
    let mut die = Die {
        centre: layout.middle - apart,
        side: layout.die_side,
        face: context.lab.rolls.last().copied(),
        angle: 0.0,
    };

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
    score_card(canvas, pig, Seat::You, layout.cards[0]);
    score_card(canvas, pig, Seat::Rival, layout.cards[1]);
    die.paint(canvas);
    turn_total(canvas, pig, layout.middle + apart, layout.die_side);
    if let Some(middle) = layout.rolls {
        rolls(canvas, pig, middle);
    }
    let size = if pig.position.winner().is_some() {
        34.0
    } else {
        24.0
    };
    canvas.bold_text(
        layout.status,
        CENTRED,
        status(pig),
        size,
        canvas.palette.text,
    );
    if let Some(animation) = &animation
        && has_a_person_won(pig)
    {
        confetti(canvas, animation.ticks);
    }
}

fn has_a_person_won(pig: &Pig) -> bool {
    let winner = pig.position.winner();
    winner.is_some_and(|seat| seat == Seat::You || pig.opponent == Opponent::Person)
}

fn turn_total(canvas: &Canvas, pig: &Pig, at: Pos2, height: f32) {
    let palette = canvas.palette;
    let total: usize = pig.rolls.iter().map(|&face| usize::from(face)).sum();
    let (points, caption, colour) = match pig.rolls.last() {
        Some(1) => (total - 1, "lost to a 1", palette.red),
        Some(_) if pig.position.turn_total == 0 => (total, "banked", palette.green),
        _ => (total, "this turn", palette.text),
    };
    let between = at + vec2(0.0, 0.22 * height);
    canvas.bold_text(
        between,
        Align2::CENTER_BOTTOM,
        points,
        0.56 * height,
        colour,
    );
    canvas.text(between, Align2::CENTER_TOP, caption, 20.0, palette.faint);
}

/// In a long turn, only the latest rolls are shown.
fn rolls(canvas: &Canvas, pig: &Pig, middle: Pos2) {
    if pig.rolls.is_empty() {
        return;
    }
    let hidden = pig
        .rolls
        .len()
        .saturating_sub((2.0 * (middle.x - MARGIN) / ROLL_SPACING) as usize);
    let shown = &pig.rolls[hidden..];
    let first = middle - vec2(ROLL_SPACING * (shown.len() as f32 - 1.0) / 2.0, 0.0);
    for (index, &face) in shown.iter().enumerate() {
        let die = Die {
            centre: first + vec2(ROLL_SPACING * index as f32, 0.0),
            side: 40.0,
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
        middle - vec2(0.0, 40.0),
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

fn score_card(canvas: &Canvas, pig: &Pig, seat: Seat, card: Rect) {
    let palette = canvas.palette;
    let inner = card.shrink(18.0);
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
        22.0,
        palette.text,
    );

    let score = pig.position.score(seat);
    let if_held = if is_active {
        score + pig.position.turn_total
    } else {
        score
    };
    let aside = match (if_held > score, card.width() >= WIDE_CARD) {
        (true, true) => format!("{if_held} if held"),
        (true, false) => format!("+{}", if_held - score),
        (false, true) => format!("of {GOAL}"),
        (false, false) => String::new(),
    };
    let score_at = inner.left_center() + vec2(0.0, 4.0);
    canvas.bold_text(score_at, Align2::LEFT_CENTER, score, 58.0, palette.text);
    let aside_at = inner.right_center() + vec2(0.0, 17.0);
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
