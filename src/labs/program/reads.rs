//! Finds the values that a statement reads, by looking up its names as it is about to run.

use std::ops::Range;

use crate::trace::syntax::{Kind, Token, code_tokens};
use crate::trace::{Language, Place, Snapshot, SourceFile, Value};

const MAX_LINES: usize = 8;
/// This also bounds how deeply brackets can nest.
const MAX_TOKENS: usize = 200;

/// A variable or a part of one. Its name has each index filled in, as in `ways[2][3]`.
#[derive(Clone, Debug)]
pub(super) struct Read {
    pub name: String,
    pub route: Place,
}

/// The statement that starts on this line. It goes on while a bracket is open.
pub(super) fn statement_at(file: &SourceFile, language: Language, line: usize) -> String {
    let mut statement = String::new();
    let lines = file.text.lines().skip(line.saturating_sub(1));
    for text in lines.take(MAX_LINES) {
        statement.push_str(text.trim());
        let tokens = code_tokens(&statement, language);
        let count = |marks: [&str; 2]| tokens.iter().filter(|it| marks.contains(&it.text)).count();
        let dangles = (tokens.last()).is_some_and(|it| matches!(it.text, "=" | "+" | "," | "\\"));
        if count(["(", "["]) <= count([")", "]"]) && !dangles {
            break;
        }
        statement.push('\n');
    }
    statement
}

/// What a statement reads, and the routes that it certainly assigns to.
#[derive(Default)]
pub(super) struct Accesses {
    pub reads: Vec<Read>,
    pub targets: Vec<Place>,
}

pub(super) fn accesses_of(statement: &str, language: Language, snapshot: &Snapshot) -> Accesses {
    let mut tokens = Vec::new();
    for token in code_tokens(statement, language) {
        let is_formatted = matches!(tokens.last(), Some(Token { text: "f", .. }));
        if token.kind == Kind::Text && is_formatted {
            tokens.pop();
            let fields = token.text.split('{').skip(1);
            for field in fields.filter_map(|it| it.split(['}', ':', '!']).next()) {
                tokens.extend(code_tokens(field.trim_end_matches('='), language));
                tokens.extend(code_tokens(",", language));
            }
        } else {
            tokens.push(token);
        }
    }
    tokens.truncate(MAX_TOKENS);
    let mut reader = Reader {
        snapshot,
        tokens: &tokens,
        found: Accesses::default(),
    };
    reader.scan(0..tokens.len(), reader.end_of_targets(language));
    let is_conditional = |it: &Token<'_>| matches!(it.text, "if" | "elif" | "while" | "for" | "?");
    if tokens.iter().any(is_conditional) {
        reader.found.targets.clear();
    }
    reader.found
}

struct Reader<'a> {
    snapshot: &'a Snapshot,
    tokens: &'a [Token<'a>],
    found: Accesses,
}

impl Reader<'_> {
    fn text(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    /// Whether this is the `=` of a plain assignment, and not a part of `==` or `+=`.
    fn assigns_at(&self, at: usize) -> bool {
        let before = self.text(at.wrapping_sub(1));
        let is_compound = before.len() == 1 && "=!<>+-*/%&|^".contains(before);
        self.text(at) == "=" && self.text(at + 1) != "=" && !is_compound
    }

    /// Python can assign to several targets, as in `a, b = b, a` and `for a, b in pairs`.
    fn end_of_targets(&self, language: Language) -> usize {
        let mut at = 0;
        while at < self.tokens.len() && language == Language::Python {
            match self.text(at) {
                "(" | "[" | "{" => at = self.closing(at),
                "in" if self.text(0) == "for" => return at,
                ":" => break,
                _ if self.assigns_at(at) => return at,
                _ => {}
            }
            at += 1;
        }
        0
    }

    /// The index of the bracket that closes the one at `open`.
    fn closing(&self, open: usize) -> usize {
        let mut depth = 0;
        let closes = |&at: &usize| {
            match self.text(at) {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
            depth == 0
        };
        let all = self.tokens.len();
        (open..all).find(closes).unwrap_or(all)
    }

    fn scan(&mut self, range: Range<usize>, end_of_targets: usize) {
        let mut at = range.start;
        while at < range.end {
            let before = [2, 1].map(|back| self.text(at.wrapping_sub(back)));
            let is_member = matches!(before, [_, "."] | ["-", ">"]);
            let is_filled = matches!(before, ["," | "(", "&"])
                || (before == [">", ">"] && self.tokens.iter().any(|it| it.text == "cin"));
            let Some((read, end)) = (!is_member).then(|| self.path(at)).flatten() else {
                at += 1;
                continue;
            };
            if at < end_of_targets || self.assigns_at(end) {
                self.add_target(read, at, end);
            } else if !is_filled {
                self.add_read(read);
            }
            at = end;
        }
    }

    fn add_read(&mut self, read: Read) {
        if self.found.reads.iter().all(|it| it.route != read.route) {
            self.found.reads.push(read);
        }
    }

    /// The target's tokens are those from `start` up to `end`.
    fn add_target(&mut self, target: Read, start: usize, end: usize) {
        // It may be `*p`, or a part of the path could not be followed.
        let is_whole =
            self.text(start.wrapping_sub(1)) != "*" && matches!(self.text(end), "=" | ",");
        if !is_whole {
            return;
        }
        // In `a.prev.next = b`, it matters which object `a.prev` is.
        if let Some((owner, field)) = target.name.rsplit_once(['.', '>'])
            && !field.ends_with(']')
            && !matches!(owner, "this" | "this-" | "self")
        {
            let mut route = target.route.clone();
            route.path.pop();
            let name = owner.trim_end_matches('-').to_owned();
            self.add_read(Read { name, route });
        }
        self.found.targets.push(target.route);
    }

    fn variable(&self, name: &str) -> Option<Place> {
        let innermost = self.snapshot.calls.len().checked_sub(1);
        let find = |scope, name: &str| {
            let mut slots = self.snapshot.variables(scope).iter();
            let slot = slots.find(|slot| slot.name.rsplit(['.', ':']).next() == Some(name))?;
            Some(Place::variable(scope, &slot.name))
        };
        let field = || {
            let this = find(innermost, "this")?;
            Some(this.child(self.snapshot.value_at(&this)?.as_record()?.position(name)?))
        };
        let module = self.snapshot.calls.first();
        let module = module.filter(|call| &*call.function == "<module>");
        (find(innermost, name).or_else(field))
            .or_else(|| find(None, name))
            .or_else(|| module.and_then(|_| find(Some(0), name)))
    }

    /// Follows a name through its fields and indexes. Also returns the index of the next token.
    fn path(&mut self, start: usize) -> Option<(Read, usize)> {
        let name = self.tokens.get(start).filter(|it| it.kind != Kind::Text)?;
        let route = self.variable(name.text);
        let mut read = Read {
            name: name.text.to_owned(),
            route: route.filter(|_| self.text(start + 1) != "(")?,
        };
        let mut at = start + 1;
        while let Some((index, suffix, end)) = self.suffix(&read.route, at) {
            read.route.path.push(index);
            read.name.push_str(&suffix);
            at = end;
        }
        Some((read, at))
    }

    /// Reads `.field`, `->field`, `[index]`, `.get(index)` or `.at(index)`.
    fn suffix(&mut self, route: &Place, at: usize) -> Option<(usize, String, usize)> {
        let target = self.snapshot.follow_route(route)?;
        let field = |dot: &str, at: usize| {
            let index = target.value.as_record()?.position(self.text(at))?;
            (self.text(at + 1) != "(").then(|| (index, format!("{dot}{}", self.text(at)), at + 1))
        };
        let open = match [0, 1, 2].map(|ahead| self.text(at + ahead)) {
            ["[", ..] => at,
            [".", "get" | "at", "("] => at + 2,
            [".", ..] => return field(".", at + 1),
            ["-", ">", _] => return field("->", at + 2),
            _ => return None,
        };
        let close = self.closing(open);
        let key = self.evaluate(open + 1..close)?;
        let index = match (target.value, &key) {
            (Value::Record(record), _) => record.fields.iter().position(|it| it.0 == key)?,
            (list, &Value::Int(back @ ..0)) => {
                (list.child_count()).checked_add_signed(back.try_into().ok()?)?
            }
            (_, &Value::Int(index)) => index.try_into().ok()?,
            _ => return None,
        };
        self.snapshot.follow_child(&target, index)?;
        Some((index, format!("[{key}]"), close + 1))
    }

    /// The value of an index, if it is a string, a path, or arithmetic on whole numbers.
    fn evaluate(&mut self, range: Range<usize>) -> Option<Value> {
        let tokens = self.tokens.get(range.clone())?;
        for operators in [["+", "-", "+"], ["*", "/", "%"]] {
            let (mut at, mut last) = (range.start, None);
            while at < range.end {
                if operators.contains(&self.text(at)) && self.text(at + 1) != ">" {
                    last = Some(at);
                } else if matches!(self.text(at), "(" | "[") {
                    at = self.closing(at);
                }
                at += 1;
            }
            if let Some(operator) = last {
                return self.arithmetic(range, operator).map(Value::Int);
            }
        }
        let texts: Vec<_> = tokens.iter().map(|token| token.text).collect();
        let length_of = |reader: &mut Self, range: Range<usize>| {
            let (read, _) = reader.path(range.start).filter(|it| it.1 == range.end)?;
            let items = reader.snapshot.follow_route(&read.route)?;
            Some(Value::Int(items.value.items()?.len().try_into().ok()?))
        };
        match texts[..] {
            [text] if tokens[0].kind == Kind::Number => text.parse().ok().map(Value::Int),
            [text] if tokens[0].kind == Kind::Text => {
                Some(Value::Text(text.trim_matches(['"', '\'']).into()))
            }
            ["(", .., ")"] => self.evaluate(range.start + 1..range.end - 1),
            ["len", "(", .., ")"] => length_of(self, range.start + 2..range.end - 1),
            [.., ".", "length"] => length_of(self, range.start..range.end - 2),
            [.., ".", "size", "(", ")"] => length_of(self, range.start..range.end - 4),
            _ => {
                let (read, _) = self.path(range.start).filter(|it| it.1 == range.end)?;
                let value = self.snapshot.value_at(&read.route)?.clone();
                self.add_read(read);
                Some(value)
            }
        }
    }

    fn arithmetic(&mut self, range: Range<usize>, operator: usize) -> Option<i64> {
        let symbol = self.tokens[operator].text;
        let is_doubled = symbol == "/" && self.text(operator.wrapping_sub(1)) == "/";
        let mut number = |range| match self.evaluate(range)? {
            Value::Int(number) => Some(number),
            _ => None,
        };
        let left = match range.start..operator - usize::from(is_doubled) {
            nothing if nothing.is_empty() && symbol == "-" => 0,
            left => number(left)?,
        };
        let right = number(operator + 1..range.end)?;
        match symbol {
            "+" => left.checked_add(right),
            "-" => left.checked_sub(right),
            "*" => left.checked_mul(right),
            // The languages round negative numbers differently.
            _ if left < 0 || right <= 0 => None,
            "/" => Some(left / right),
            _ => Some(left % right),
        }
    }
}
