//! The cards of the call stack, from the globals at the top down to the call that is running.

use egui::{Vec2, pos2, vec2};

use super::moment::Moment;
use super::scene::{Card, CardId, Fold, Ink, Look, TextSize};
use super::writer::{CardWriter, MAX_LABEL_CHARS, Part, ROW_HEIGHT, Row};
use crate::labs::program::call_tree::title_of;
use crate::sim::number::counted;
use crate::trace::notation::shortened;
use crate::trace::{Place, Scope, Value};

const VARIABLES_ON_PAGE: usize = 24;
const GAP: f32 = 8.0;

/// The cards, one below the other. They all get the width of the widest, or else `min_width`.
pub(super) fn cards(moment: &Moment<'_>, min_width: f32) -> Vec<Card> {
    let mut cards = Vec::new();
    for scope in moment.now.scopes().rev() {
        match scope {
            None if moment.now.variables(None).is_empty() => {}
            Some(call) if moment.folded_calls.contains(&call) => {
                if call == moment.folded_calls.start {
                    let text = format!("… {}", counted(moment.folded_calls.len(), "more call"));
                    cards.push(Card::folded(CardId::FoldedCalls, text, Fold::Calls));
                }
            }
            _ => cards.push(card_of(moment, scope)),
        }
    }
    let widths = cards.iter().map(|card| card.rect.width());
    let (width, mut y) = (widths.fold(min_width, f32::max), 0.0);
    for card in &mut cards {
        card.rect.max.x = width;
        card.move_to(pos2(0.0, y));
        y += card.rect.height() + GAP;
    }
    cards
}

fn card_of(moment: &Moment<'_>, scope: Scope) -> Card {
    let program = moment.program;
    let is_innermost = scope.is_some_and(|depth| depth + 1 == moment.now.calls.len());
    let (id, title, state) =
        match scope.and_then(|depth| Some((depth, moment.now.calls.get(depth)?))) {
            None => (
                CardId::Globals,
                "Global and static".to_owned(),
                String::new(),
            ),
            Some((depth, call)) => {
                let state = match program.returned() {
                    _ if is_innermost && program.has_ended() => "ended".to_owned(),
                    Some(_) if is_innermost => "returns".to_owned(),
                    _ => format!("line {}", call.line),
                };
                (
                    CardId::Call(call.began, depth),
                    title_of(&call.function),
                    state,
                )
            }
        };
    let look = match scope {
        _ if is_innermost => Look::Running,
        Some(_) => Look::Waiting,
        None => Look::Object,
    };
    let card = Card::new(id, look, format!("{title}, {state}"));
    let mut writer = CardWriter::new(moment, card, Fold::Variables);
    writer.title(title, TextSize::Normal, Ink::Text);
    writer.title(state, TextSize::Small, Ink::Faint);

    let slots = moment.now.variables(scope);
    let page = writer.page(slots.len(), VARIABLES_ON_PAGE, 0);
    let rows = slots[page.clone()].iter().map(|slot| Row {
        label: shortened(slot.name.to_string(), MAX_LABEL_CHARS),
        part: Part {
            value: &slot.value,
            place: Place::variable(scope, &slot.name),
            name: &slot.name,
        },
    });
    let mut size = writer.rows(rows.collect(), slots.len() - page.len(), CardWriter::CORNER);
    if let Some(value) = program
        .returned()
        .filter(|it| is_innermost && **it != Value::Nothing)
    {
        let corner = CardWriter::CORNER + vec2(0.0, size.y);
        let middle = corner + vec2(0.0, ROW_HEIGHT / 2.0);
        let indent =
            4.0 + (writer.card).write(middle, "returns".into(), TextSize::Normal, Ink::Green);
        let value = writer.leaf(value, None, corner + Vec2::X * indent);
        size = vec2(size.x.max(indent + value.x), size.y + value.y);
    }
    writer.finish(size)
}
