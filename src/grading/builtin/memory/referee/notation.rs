//! The formats in which a program may expect the position of a card to be typed.

use itertools::{Itertools, iproduct};

use super::position::{Position, fill};
use super::stated::StatedInterface;
use super::table::CARDS;

/// Tried after the formats that only separate two numbers.
const OTHER_TEMPLATES: [&str; 9] = [
    "{card}",
    "({row};{column})",
    "({row},{column})",
    "{A-row}{column}",
    "{a-row}{column}",
    "{A-row}\n{column}",
    "{A-row} {column}",
    "{row}{A-column}",
    "{row}\n{A-column}",
];

#[derive(Clone, Debug)]
pub(super) struct Notation {
    template: String,
    between_cards: String,
    /// The number of the first row.
    pub base: isize,
}

impl Notation {
    /// The formats to try, all counted from 1. `instructions` is what the program has printed, and
    /// any punctuation in it may be what it wants between the row and the column.
    pub(super) fn candidates(stated: &StatedInterface, instructions: &str) -> Vec<Self> {
        let usual = ["\n", " ", ",", ";", "", ", "].into_iter();
        let separators = usual.chain(instructions.matches(['-', '/', ':', '.']));
        let usual = separators.map(|it| format!("{{row}}{it}{{column}}"));
        let others = OTHER_TEMPLATES.map(str::to_owned);
        let templates = match &stated.position {
            Some(template) => vec![template.clone()],
            None => usual.chain(others).unique().collect(),
        };
        let stated_between = stated.between_cards.as_deref();
        let between_cards = stated_between.map_or(vec!["\n", " "], |it| vec![it]);
        let notations = iproduct!(between_cards, templates).map(|(between, template)| Self {
            template,
            between_cards: between.to_owned(),
            base: 1,
        });
        notations.collect()
    }

    /// The ways to read this format: counted from 0 or 1, with the row or the column first.
    pub(super) fn variants(&self, stated: &StatedInterface) -> Vec<Self> {
        let bases = stated.count_from.map_or(vec![1, 0], |base| vec![base]);
        let mut templates = vec![self.template.clone()];
        if stated.position.is_none() {
            let swap = |part: &str| part.replace("column", "row");
            templates.push(self.template.split("row").map(swap).join("column"));
        }
        let variant = |(template, base)| Self {
            template,
            base,
            ..self.clone()
        };
        iproduct!(templates, bases).map(variant).collect()
    }

    fn text(&self, position: Position) -> String {
        fill(&self.template, position, self.base)
    }

    pub(super) fn lines(&self, cards: [Position; 2]) -> Vec<String> {
        let text = cards.map(|card| self.text(card)).join(&self.between_cards);
        text.split('\n').map(str::to_owned).collect()
    }

    pub(super) fn has_two_numbers(&self) -> bool {
        self.template.contains("{row}") && self.template.contains("{column}")
    }

    pub(super) fn is_column_first(&self) -> bool {
        self.template.find("column}") < self.template.find("row}")
    }

    /// The position as it is quoted in feedback.
    pub(super) fn name(&self, position: Position) -> String {
        format!("“{}”", self.text(position).replace('\n', " "))
    }

    /// The card that this notation reads when `position` is typed in the `other` one.
    pub(super) fn card_typed_as(&self, other: &Self, position: Position) -> Option<usize> {
        (0..CARDS).find(|&card| self.text(Position::of(card)) == other.text(position))
    }

    /// A position just past each edge of the table, where this notation can express it. Each shares
    /// its row or its column with the given one, because a program may ask again for only one half.
    pub(super) fn positions_outside(&self, Position(row, column): Position) -> Vec<Position> {
        if self.template.contains("{card}") {
            return vec![Position(4, 0), Position(-1, 3)];
        }
        let all = [(4, column), (row, 4), (-1, column), (row, -1)].map(|it| Position(it.0, it.1));
        let has_room_for_sign = !self.template.contains("}{") && !self.template.contains("}-{");
        let can_be_typed = |&position: &Position| {
            let text = self.text(position);
            !text.contains(['@', '`']) && (has_room_for_sign || !text.contains("-1"))
        };
        all.into_iter().filter(can_be_typed).collect()
    }
}
