//! The series as a lab: its actions, and what it tells the debugger.

use std::fmt::{self, Display};

use serde_json::json;

use super::rules::Event;
use super::{Exp, ExpLab, Method, N_LIMITS, X_LIMITS};
use crate::sim::number::{self, exact};
use crate::sim::{
    self, Cell, Checksum, Events, Inspect, Lab, Named, Profile, Result, Row, Secrets, Steps, Table,
    Trigger, Variable, Words,
};

const SETTLED: Trigger = Trigger::new("settled", "the sum stops changing");
const OVERFLOW: Trigger = Trigger::new("overflow", "the sum overflows");

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    X(f64),
    N(usize),
    Term,
    Method(Method),
    New,
}

impl Lab for ExpLab {
    type Action = Action;
    type Event = Event;

    const PROFILE: Profile = Profile {
        usage: "x VALUE, n VALUE, term, method NAME",
        triggers: &[SETTLED, OVERFLOW],
        pause_ticks: 12,
        #[cfg(test)]
        sample_actions: &[
            "x #.#",
            "x -##",
            "n ##",
            "term",
            "term ##",
            "method reciprocal",
            "method int-factorial",
            "x 9999",
            "new",
        ],
    };
    const NEW_GAME: Action = Action::New;

    fn new(_seed: u64) -> Self {
        Self::at(Exp::START)
    }

    fn parse(&self, words: &Words<'_>) -> Result<Steps> {
        let steps = match words.verb() {
            "x" => Steps::once(Action::X(words.float(X_LIMITS)?)),
            "n" => Steps::once(Action::N(words.integer(N_LIMITS)?)),
            "term" => Steps::repeat(Action::Term, words.count()?),
            "method" => Steps::once(Action::Method(Method::from_name(words.rest)?)),
            _ => return Err(words.unknown(Self::PROFILE.usage)),
        };
        Ok(steps)
    }

    fn act(&mut self, action: &Action, events: &mut Vec<Event>) -> Result {
        let exp = match *action {
            Action::X(x) => Exp { x, ..self.exp },
            Action::N(n) => Exp { n, ..self.exp },
            Action::Method(method) => Exp { method, ..self.exp },
            Action::New => Exp::START,
            Action::Term => {
                events.push(self.add_term()?);
                return Ok(());
            }
        };
        *self = Self::at(exp);
        events.push(Event::Set(exp));
        Ok(())
    }

    fn next_action(&self) -> Option<Action> {
        if self.exp.n < *N_LIMITS.end() {
            Some(Action::Term)
        } else {
            None
        }
    }

    fn table<'a>(&'a self, events: Events<'a, Event>) -> Table<'a> {
        let Exp { x, n, method } = self.exp;
        // Each row links to the step that added its term. Every step since the last `Set` added one
        // term, and the earlier terms link to that `Set`.
        let mut latest_first = events.rev().peekable();
        let current_step = latest_first.peek().map_or(0, |event| event.step);
        let setting = latest_first.find(|event| matches!(event.value, Event::Set(_)));
        let set_at = setting.map_or(0, |event| event.step);

        let target = self.exp.target();
        let rows = method.partials(x).take(n + 1).map(move |partial| Row {
            step: current_step.saturating_sub(n - partial.k).max(set_at),
            cells: vec![
                Cell::count(partial.k),
                Cell::Real(partial.term),
                Cell::Real(partial.sum),
                Cell::Real(partial.sum - target),
            ],
        });
        Table::new(&["k", "term", "sum", "error"], rows)
    }
}

impl Inspect for ExpLab {
    fn summary(&self) -> String {
        format!(
            "x = {}, n = {}: the sum is {}",
            exact(self.exp.x),
            self.exp.n,
            exact(self.exp.sum())
        )
    }

    fn variables(&self, _secrets: Secrets) -> Vec<Variable> {
        let last = self.exp.method.partial(self.exp.x, self.exp.n);
        let mut variables = vec![
            Variable::new("x", exact(self.exp.x), ""),
            Variable::new("k", last.k, "").meaning("highest power"),
            Variable::new("term", exact(last.term), "").meaning("last term"),
            Variable::new("sum", exact(last.sum), ""),
        ];
        if self.exp.method.factorial_bits().is_some() {
            variables.push(Variable::new("power", exact(last.power), ""));
            variables.push(Variable::new("factorial", last.factorial, ""));
        }
        variables
    }

    fn json(&self) -> serde_json::Value {
        json!({
            "x": self.exp.x,
            "n": self.exp.n,
            "sum": number::json(self.exp.sum()),
            "method": self.exp.method.name(),
        })
    }

    fn add_to_checksum(&self, checksum: &mut Checksum) {
        checksum.float(self.exp.x);
        checksum.integer(self.exp.n as u64);
        checksum.float(self.exp.sum());
    }
}

impl sim::Action for Action {
    fn takes_count(&self) -> bool {
        *self == Self::Term
    }

    fn is_move(&self) -> bool {
        *self == Self::Term
    }
}

impl Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::X(x) => write!(f, "x {}", exact(x)),
            Self::N(n) => write!(f, "n {n}"),
            Self::Term => write!(f, "term"),
            Self::Method(method) => write!(f, "method {}", method.name()),
            Self::New => write!(f, "new"),
        }
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Set(Exp { x, n, method }) => {
                write!(f, "Now x = {}, n = {n}, {}", exact(x), method.label())
            }
            Self::Added { k } => write!(f, "Term {k} is added"),
            Self::Settled { k } => write!(f, "Term {k} is too small to change the sum"),
            Self::Overflowed { k } => write!(f, "Term {k} makes the sum overflow"),
        }
    }
}

impl sim::Event for Event {
    fn trigger(&self) -> Option<Trigger> {
        match self {
            Self::Settled { .. } => Some(SETTLED),
            Self::Overflowed { .. } => Some(OVERFLOW),
            Self::Set(_) | Self::Added { .. } => None,
        }
    }

    fn starts_game(&self) -> bool {
        matches!(self, Self::Set(_))
    }
}
