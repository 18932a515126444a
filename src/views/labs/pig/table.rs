//! The scores and the dice.

use egui::{Align2, Color32, Pos2, Rect, Ui, Vec2, pos2, vec2};

use crate::labs::pig::{GOAL, Pig, Seat};
use crate::views::View;
use crate::views::widgets::Canvas;

/// The latest rolls of a long turn are shown, so many.
const ROLLS_SHOWN: usize = 14;

pub(crate) fn show(ui: &mut Ui, view: &mut View<'_>) {
    let pig = view.workbench.state::<crate::labs::pig::Pig>();
    let canvas = Canvas::new(ui, view, vec2(800.0, 600.0));
    let palette = canvas.palette;
    score_card(
        &canvas,
        pig,
        Seat::You,
        Rect::from_min_size(pos2(30.0, 30.0), vec2(355.0, 180.0)),
    );
    score_card(
        &canvas,
        pig,
        Seat::Rival,
        Rect::from_min_size(pos2(415.0, 30.0), vec2(355.0, 180.0)),
    );

    let last = pig.rolls.last().copied();
    die(&canvas, pos2(305.0, 325.0), 160.0, last);
    let total: usize = pig.rolls.iter().map(|&face| usize::from(face)).sum();
    let (points, fate, colour) = match last {
        Some(1) => (total - 1, "lost to a 1", palette.red),
        Some(_) if pig.position.turn_total == 0 => (total, "banked", palette.green),
        _ => (total, "this turn", palette.text),
    };
    canvas.bold_text(
        pos2(500.0, 310.0),
        Align2::CENTER_CENTER,
        points,
        84.0,
        colour,
    );
    canvas.text(
        pos2(500.0, 372.0),
        Align2::CENTER_CENTER,
        fate,
        22.0,
        palette.faint,
    );

    let hidden = pig.rolls.len().saturating_sub(ROLLS_SHOWN);
    let left = 400.0 - 25.0 * (pig.rolls.len() - hidden) as f32 + 25.0;
    for (index, &face) in pig.rolls[hidden..].iter().enumerate() {
        die(
            &canvas,
            pos2(left + 50.0 * index as f32, 478.0),
            42.0,
            Some(face),
        );
    }
    if last.is_some() {
        let whose = if pig.roller == Seat::You {
            "Your".to_owned()
        } else {
            format!("{}'s", pig.name(pig.roller))
        };
        let more = if hidden > 0 {
            format!(", after {hidden} more")
        } else {
            String::new()
        };
        canvas.text(
            pos2(400.0, 436.0),
            Align2::CENTER_CENTER,
            format!("{whose} rolls{more}"),
            17.0,
            palette.faint,
        );
    }
    canvas.bold_text(
        pos2(400.0, 552.0),
        Align2::CENTER_CENTER,
        status(pig),
        26.0,
        palette.text,
    );
}

fn status(pig: &Pig) -> String {
    let choice = if pig.position.turn_total == 0 {
        "roll the die"
    } else {
        "roll again, or hold?"
    };
    match (pig.position.winner(), pig.position.player) {
        (Some(Seat::You), _) => "You win!".to_owned(),
        (Some(Seat::Rival), _) => format!("{} wins", pig.name(Seat::Rival)),
        _ if pig.computer_to_move().is_some() => "The computer is playing…".to_owned(),
        (None, Seat::You) => format!("Your turn: {choice}"),
        (None, Seat::Rival) => format!("{}: {choice}", pig.name(Seat::Rival)),
    }
}

fn score_card(canvas: &Canvas, pig: &Pig, seat: Seat, card: Rect) {
    let palette = canvas.palette;
    let colour = if seat == Seat::You {
        palette.blue
    } else {
        palette.amber
    };
    let (score, is_active) = (pig.position.score(seat), pig.position.player == seat);
    canvas.fill(
        card,
        14.0,
        if is_active {
            palette.tint(colour)
        } else {
            palette.panel
        },
    );
    canvas.outline(
        card,
        14.0,
        if is_active { 3.0 } else { 1.0 },
        if is_active { colour } else { palette.line },
    );
    let inner = card.shrink(22.0);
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
    canvas.bold_text(
        inner.left_center() + vec2(0.0, 6.0),
        Align2::LEFT_CENTER,
        score,
        68.0,
        palette.text,
    );
    let at_risk = if is_active {
        pig.position.turn_total
    } else {
        0
    };
    let aside = if at_risk > 0 {
        format!("{} if held", score + at_risk)
    } else {
        format!("of {GOAL}")
    };
    canvas.text(
        inner.right_center() + vec2(0.0, 22.0),
        Align2::RIGHT_CENTER,
        aside,
        19.0,
        palette.faint,
    );

    let bar = inner.with_min_y(inner.bottom() - 14.0);
    canvas.fill(bar, 7.0, palette.line);
    for (points, shade) in [
        (score + at_risk, palette.paper.lerp_to_gamma(colour, 0.5)),
        (score, colour),
    ] {
        if points > 0 {
            canvas.fill(
                bar.with_max_x(bar.left() + bar.width() * points.min(GOAL) as f32 / GOAL as f32),
                7.0,
                shade,
            );
        }
    }
}

fn die(canvas: &Canvas, centre: Pos2, side: f32, face: Option<u8>) {
    const INK: Color32 = Color32::from_rgb(23, 32, 51);
    let body = Rect::from_center_size(centre, Vec2::splat(side));
    let ink = if face == Some(1) {
        canvas.palette.red
    } else {
        INK
    };
    canvas.fill(
        body.translate(vec2(0.0, side * 0.04)),
        side * 0.18,
        canvas.palette.line,
    );
    canvas.fill(body, side * 0.18, Color32::WHITE);
    canvas.outline(body, side * 0.18, (side * 0.02).max(1.5), ink);
    let Some(face) = face else {
        return canvas.bold_text(
            centre,
            Align2::CENTER_CENTER,
            "?",
            side * 0.55,
            Color32::GRAY,
        );
    };
    // Pips come in opposite pairs, with one in the middle of an odd face.
    let pairs = [vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(1.0, 0.0)]
        .into_iter()
        .take(usize::from(face / 2));
    for pip in pairs
        .flat_map(|pip| [pip, -pip])
        .chain((face % 2 == 1).then_some(Vec2::ZERO))
    {
        canvas.disc(centre + pip * side * 0.26, side * 0.09, ink);
    }
}
