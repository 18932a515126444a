//! Sorts the printed lines into tables, one for each kind of line with numbers.

use crate::grading::output::tokens::{Commas, Kind, Token, Tokens};
use crate::grading::verdict::Skipped;
use crate::sim::number::excerpt;

/// Enough for hundreds of shots. Later lines are counted, but not parsed.
const LINES_KEPT: usize = 20_000;
/// A line with more numbers is read as a whole flight: a list of x and y pairs.
const MAX_COLUMNS: usize = 12;
const MAX_TABLES: usize = 32;
const UNIT_WORDS: [&str; 9] = [
    "m", "px", "s", "ms", "sec", "metres", "meters", "pixels", "deg",
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Number {
    pub value: f64,
    pub last_digit: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub line: usize,
    pub numbers: Vec<Number>,
}

/// Lines that start with the same word (or with no word) and have the same count of numbers.
#[derive(Clone, Debug)]
pub(super) struct Table {
    pub first_word: String,
    /// For each column, the word before or above its number, in lower case. Empty if there is none.
    pub names: Vec<String>,
    /// Names in the heading whose cell in the first row is empty.
    pub empty_columns: Vec<String>,
    /// The start of the table's first line, for error messages.
    pub excerpt: String,
    /// Never empty.
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tables {
    pub all: Vec<Table>,
    /// The lines that are in no table.
    pub skipped: Skipped,
    pub unread_lines: usize,
    rows: usize,
    /// The latest line with words and no numbers.
    heading: String,
}

impl Tables {
    pub(super) fn read_line(&mut self, line: usize, text: &str) {
        if text.trim().is_empty() {
            return;
        }
        if self.rows >= LINES_KEPT {
            self.unread_lines += 1;
            return;
        }
        let tokens = tokenise(text);
        let numbers: Vec<_> = tokens.iter().filter_map(parse_number).collect();
        if numbers.is_empty() {
            self.skipped.add(line);
            if tokens.iter().any(|token| token.kind == Kind::Word) {
                text.clone_into(&mut self.heading);
            }
        } else if numbers.len() > MAX_COLUMNS && numbers.len() % 2 == 0 {
            for pair in numbers.chunks(2) {
                let numbers = pair.to_vec();
                self.add(Row { line, numbers }, "", &[]);
            }
        } else {
            self.add(Row { line, numbers }, text, &tokens);
        }
    }

    fn add(&mut self, row: Row, text: &str, tokens: &[Token<'_>]) {
        let first = tokens.iter().find(|token| token.kind != Kind::Symbol);
        let first_word = first.filter(|token| token.kind == Kind::Word);
        let first_word = first_word.map_or("", |word| word.text);
        let is_alike = |table: &&mut Table| {
            table.first_word == first_word && table.names.len() == row.numbers.len()
        };
        self.rows += 1;
        if let Some(table) = self.all.iter_mut().find(is_alike) {
            table.rows.push(row);
        } else if self.all.len() < MAX_TABLES && row.numbers.len() <= MAX_COLUMNS {
            let mut table = Table {
                first_word: first_word.to_owned(),
                names: labels(tokens),
                empty_columns: Vec::new(),
                excerpt: excerpt(text.trim()),
                rows: Vec::new(),
            };
            table.names.resize(row.numbers.len(), String::new());
            table.rows.push(row);
            table.name_columns(&self.heading, text, tokens);
            self.all.push(table);
        } else {
            self.skipped.add(row.line);
        }
    }
}

impl Table {
    /// Takes the column names from the heading, if the heading has a name for each cell of the row.
    fn name_columns(&mut self, heading: &str, text: &str, tokens: &[Token<'_>]) {
        let names = column_names(heading);
        let cells: Vec<_> = tokens.iter().filter(|t| t.kind != Kind::Symbol).collect();
        if !names.is_empty() && names.len() == cells.len() {
            let columns = names.into_iter().zip(cells);
            let numbers = columns.filter(|(_, cell)| cell.kind == Kind::Number);
            self.names = numbers.map(|(name, _)| name).collect();
        } else if let Some(delimiter) = heading.chars().find(|&c| ",;\t|".contains(c)) {
            let names = heading
                .split(delimiter)
                .map(|cell| column_names(cell).concat());
            let empty = names
                .zip(text.split(delimiter))
                .filter(|(_, cell)| cell.trim().trim_matches('"').is_empty());
            self.empty_columns = empty.map(|(name, _)| name).collect();
        }
    }
}

/// Commas are read as decimal commas if something else already separates two numbers.
fn tokenise(text: &str) -> Vec<Token<'_>> {
    let tokens: Vec<_> = Tokens::new(text, Commas::InNumbers).collect();
    let mut numbers = tokens.iter().filter(|token| token.kind == Kind::Number);
    let is_plain = |number: &Token<'_>| number.text.matches([',', '.']).count() <= 1;
    let has_point = numbers.clone().any(|number| number.text.contains('.'));
    // The single comma in `tick 3: 58,544` more likely separates x from y.
    let with_comma = numbers.clone().filter(|number| number.text.contains(','));
    let is_labelled_pair = with_comma.count() == 1 && text.contains([':', '(', '[']);
    if numbers.clone().count() >= 2 && !has_point && !is_labelled_pair && numbers.all(is_plain) {
        tokens
    } else {
        Tokens::new(text, Commas::Separate).collect()
    }
}

fn parse_number(token: &Token<'_>) -> Option<Number> {
    Some(Number {
        value: token.value()?,
        last_digit: token.last_digit(),
    })
}

fn is_name(token: &Token<'_>) -> bool {
    token.kind == Kind::Word && !UNIT_WORDS.contains(&token.text)
}

/// The word before each number.
fn labels(tokens: &[Token<'_>]) -> Vec<String> {
    let mut labels = Vec::new();
    let mut label = "";
    for token in tokens {
        if token.kind == Kind::Number {
            labels.push(std::mem::take(&mut label).to_lowercase());
        } else if is_name(token) {
            label = token.text;
        }
    }
    labels
}

fn column_names(heading: &str) -> Vec<String> {
    let names = Tokens::new(heading, Commas::Separate).filter(is_name);
    names.map(|name| name.text.to_lowercase()).collect()
}
