//! Finds tables of 4 × 4 cards in what a program prints.

use crate::grading::referee::text::tokens;

pub(super) const SIDE: usize = 4;
pub(super) const CARDS: usize = SIDE * SIDE;
const BARS: &str = "|[]│║┃";
const OTHER_SEPARATORS: &str = "(){}:,;'\"";
const LINE_CHARACTERS: &str = "-=_+~─━═—";
/// In a row without bars, a longer word means that the line is a sentence and not a row of cards.
const LONGEST_BARE_CELL: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Board {
    pub cells: Vec<String>,
    /// The labels of the first row and of the first column, if they are numbers.
    pub first_labels: [Option<usize>; 2],
    /// The byte offset in the text at which the board ends.
    pub end: usize,
}

#[derive(Debug)]
struct Row {
    label: Option<String>,
    cells: Vec<String>,
    end: usize,
}

pub(super) fn find_boards(text: &str) -> Vec<Board> {
    let mut runs = vec![Vec::new()];
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        let row = Row::read(line, end + line.trim_end().len());
        end += line.len();
        match (row, runs.last_mut()) {
            (Some(row), Some(run)) => run.push(row),
            _ if is_border(line) => {}
            _ => runs.push(Vec::new()),
        }
    }
    runs.into_iter().flat_map(parse_boards).collect()
}

/// The lines that are not part of a table.
pub(super) fn extract_prose(text: &str) -> String {
    let lines = text.split_inclusive('\n');
    lines
        .filter(|line| !line.ends_with('\n') || Row::read(line, 0).is_none())
        .collect()
}

fn is_border(line: &str) -> bool {
    let is_box_drawing = |letter: char| ('\u{2500}'..='\u{257f}').contains(&letter);
    let is_stroke = |letter: char| {
        LINE_CHARACTERS.contains(letter) || BARS.contains(letter) || is_box_drawing(letter)
    };
    tokens(line).all(|token| token.text.chars().all(is_stroke))
}

/// Splits a line at spaces and separators.
fn split_line(line: &str) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    let mut last_end = None;
    for token in tokens(line) {
        if token.is_symbol_in(BARS) || token.is_symbol_in(OTHER_SEPARATORS) {
            continue;
        }
        match pieces.last_mut().filter(|_| last_end == Some(token.start)) {
            Some(piece) => piece.push_str(token.text),
            None => pieces.push(token.text.to_owned()),
        }
        last_end = Some(token.end());
    }
    pieces
}

impl Row {
    fn read(line: &str, end: usize) -> Option<Self> {
        let (label, cells) = Self::between_spaces(line).or_else(|| Self::between_bars(line))?;
        let is_stroke = |cell: &String| {
            cell.chars().count() > 1 && cell.chars().all(|letter| LINE_CHARACTERS.contains(letter))
        };
        let is_a_border = label.is_none()
            && (cells.iter().all(is_stroke) || cells.iter().any(|cell| cell.contains('+')));
        (!is_a_border).then_some(Self { label, cells, end })
    }

    fn between_spaces(line: &str) -> Option<(Option<String>, Vec<String>)> {
        let mut pieces = split_line(line);
        pieces.retain(|piece| !piece.eq_ignore_ascii_case("row"));
        if pieces.len() == SIDE + 2 {
            // The extra piece is a repeated label on the right, a dash after the label, or a
            // caption before the label.
            let extra = match &pieces[..] {
                [first, .., last] if first == last => SIDE + 1,
                [_, second, ..] if !second.contains(char::is_alphanumeric) => 1,
                [first, second, ..]
                    if parse_number(first).is_none() && parse_number(second).is_some() =>
                {
                    0
                }
                _ => return None,
            };
            pieces.remove(extra);
        }
        // Cards with no gaps between them, as in `*3**`.
        if let [.., packed] = &pieces[..]
            && pieces.len() <= 2
            && packed.chars().count() == SIDE
            && packed.contains(|letter: char| "*#?X".contains(letter))
        {
            let cells = packed.chars().map(String::from).collect();
            return Some((pieces.get(pieces.len().wrapping_sub(2)).cloned(), cells));
        }
        let cells = pieces.split_off(
            pieces
                .len()
                .checked_sub(SIDE)
                .filter(|&labels| labels <= 1)?,
        );
        let has_bars = line.matches(|letter| BARS.contains(letter)).count() >= SIDE - 1;
        let is_short = |cell: &String| cell.chars().count() <= LONGEST_BARE_CELL;
        let has_blank_cell = has_bars
            && pieces.is_empty()
            && Self::between_bars(line).is_some_and(|(label, _)| label.is_some());
        ((has_bars || cells.iter().all(is_short)) && !has_blank_cell)
            .then_some((pieces.pop(), cells))
    }

    /// Splits a row at its bars, which allows blank cells.
    fn between_bars(line: &str) -> Option<(Option<String>, Vec<String>)> {
        let parts: Vec<_> = line
            .split(|letter| BARS.contains(letter))
            .map(|part| split_line(part).concat())
            .collect();
        let [label, inner @ .., _] = &parts[..] else {
            return None;
        };
        let cells = match inner.len() {
            SIDE => inner.to_vec(),
            7 => inner.iter().step_by(2).cloned().collect(),
            _ => return None,
        };
        Some(((!label.is_empty()).then(|| label.clone()), cells))
    }

    fn is_blank(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }
}

/// Whether the labels count up, like `1 2 3 4`, `A B C D` or `r0 r1 r2 r3`.
fn count_up<'a>(labels: impl Iterator<Item = &'a String>) -> bool {
    let symbols: Vec<_> = labels
        .filter_map(|label| label.chars().rfind(char::is_ascii_alphanumeric))
        .collect();
    let is_next = |pair: &[char]| u32::from(pair[0]) + 1 == u32::from(pair[1]);
    symbols.len() == SIDE && "01aA".contains(symbols[0]) && symbols.windows(2).all(is_next)
}

fn parse_number(label: &str) -> Option<usize> {
    label
        .trim_matches(|letter: char| !letter.is_ascii_digit())
        .parse()
        .ok()
}

fn parse_boards(mut run: Vec<Row>) -> Vec<Board> {
    // Tall cards have blank lines above and below their values.
    let is_full = |row: &&Row| !row.cells.iter().any(String::is_empty);
    if run.iter().filter(is_full).count() >= SIDE
        && run.iter().all(|row| row.is_blank() || is_full(&row))
    {
        run.retain(|row| !row.is_blank());
    }
    let mut boards = Vec::new();
    let mut heading = None;
    let mut rest = &run[..];
    while let Some(rows) = rest.first_chunk::<SIDE>() {
        let labels = || rows.iter().filter_map(|row| row.label.as_ref());
        let is_labelled = count_up(labels());
        let is_heading = count_up(rows[0].cells.iter()) && !rest.len().is_multiple_of(SIDE);
        if is_labelled || (labels().next().is_none() && !is_heading) {
            boards.push(Board {
                cells: rows.iter().flat_map(|row| row.cells.clone()).collect(),
                first_labels: [
                    labels().next().and_then(|label| parse_number(label)),
                    heading.take(),
                ],
                end: rows[SIDE - 1].end,
            });
            rest = &rest[SIDE..];
        } else {
            heading = count_up(rows[0].cells.iter())
                .then(|| parse_number(&rows[0].cells[0]))
                .flatten();
            rest = &rest[1..];
        }
    }
    boards
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Prints `row` four times. `@` becomes the row's label, and `%` is a card that is face up only
    /// in the third row.
    fn read(heading: &str, row: &str, back: &str) -> Vec<Board> {
        let mut text = format!("Welcome to my game\n{heading}");
        for number in 1..=SIDE {
            let card = if number == 3 { "7" } else { back };
            text += &row.replace('@', &number.to_string()).replace('%', card);
        }
        find_boards(&(text + "Enter row and column: "))
    }

    #[test]
    fn a_table_is_read_however_it_is_drawn() {
        for (heading, row, back) in [
            ("", "* % * *\n", "*"),
            ("", "*%**\n", "*"),
            ("  1 2 3 4\n", "X % X X\n\n", "X"),
            ("    1 2 3 4\n  ---------\n", "@ | ? % ? ? |\n", "?"),
            ("   c1 c2 c3 c4\n", "r@  #  %  #  #\n", "#"),
            (
                "+---+---+---+---+\n",
                "| - | % | - | - |\n+---+---+---+---+\n",
                "-",
            ),
            ("", "Row @: [*][%][*][*]\n", "*"),
            ("", "(y) | @ * % * * |\n", "*"),
            ("", "_________\n | |  |%|  | |  | | \n", ""),
            ("", "@ |  | % |  |  |\n", ""),
            (
                "",
                "│   │   │   │   │\n│ ■ │ % │ ■ │ ■ │\n├───┼───┼───┼───┤\n",
                "■",
            ),
            ("", "@ - \u{1b}[31m0\u{1b}[0m % 0 0\r\n", "0"),
        ] {
            let boards = read(heading, row, back);
            let mut cells = vec![back; CARDS];
            cells[9] = "7";
            assert_eq!(boards.len(), 1, "{row}");
            assert_eq!(boards[0].cells, cells, "{row}");
        }
    }

    #[test]
    fn labels_are_not_mistaken_for_cards() {
        assert_eq!(
            read("  0 1 2 3\n", "@ * % * *\n", "*")[0].first_labels,
            [Some(1), Some(0)]
        );
        let in_order = find_boards("1 2 3 4\n5 6 7 8\n1 2 3 4\n5 6 7 8\n");
        assert_eq!(in_order[0].cells[..5], ["1", "2", "3", "4", "5"]);
        assert_eq!(in_order[0].first_labels, [None, None]);
    }

    #[test]
    fn sentences_are_not_mistaken_for_a_table() {
        let text = "Find all the pairs\n".repeat(SIDE);
        assert_eq!(find_boards(&text), []);
        assert_eq!(extract_prose(&format!("X X X X\n{text}")), text);
    }
}
