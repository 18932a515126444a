//! The lab: choose x and n, or add one term at a time.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde_json::json;

use super::Method;
use super::wide::big;
use crate::sim::number::{self, exact};
use crate::sim::{
    self, Cell, Checksum, Lab, Named, Order, Result, Row, ScriptLibrary, Table, Trigger, Variable,
    Words, refuse,
};

pub(crate) const X_LIMITS: RangeInclusive<f64> = -1000.0..=1000.0;
pub(crate) const N_LIMITS: RangeInclusive<usize> = 0..=10_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Exp {
    pub x: f64,
    /// The highest power: the sum has n + 1 terms.
    pub n: usize,
    pub method: Method,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    X(f64),
    N(usize),
    Term,
    Method(Method),
    New,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Set(Exp),
    Added {
        k: usize,
    },
    /// The first term that is too small to change the sum.
    Settled {
        k: usize,
    },
    Overflowed {
        k: usize,
    },
}

impl Exp {
    const START: Self = Self {
        x: 1.0,
        n: 5,
        method: Method::RunningTerm,
    };

    pub(crate) fn sum(&self) -> f64 {
        self.method.partial(self.x, self.n).sum
    }

    /// The f64 nearest to e^x. A library's `exp` may be one last digit off, even for e itself.
    pub(crate) fn target(&self) -> f64 {
        big(self.x, 80).exp().to_f64().value()
    }

    fn add_term(&mut self) -> Result<Event> {
        if self.next_action().is_none() {
            refuse!("n is at its limit of {}", N_LIMITS.end());
        }
        self.n += 1;
        let k = self.n;
        // By then every method has settled or overflowed, and need not be run again to see it.
        if k as f64 > 3.0 * self.x.abs() + 70.0 {
            return Ok(Event::Added { k });
        }
        let sums = self
            .method
            .partials(self.x)
            .take(k + 1)
            .map(|partial| partial.sum);
        let [older, old, new] = sums.fold([f64::NAN; 3], |[_, older, old], new| [older, old, new]);
        Ok(if old.is_finite() && !new.is_finite() {
            Event::Overflowed { k }
        } else if new == old && old != older && new.is_finite() {
            Event::Settled { k }
        } else {
            Event::Added { k }
        })
    }
}

impl Lab for Exp {
    type Action = Action;
    type Event = Event;
    const LINGER_TICKS: u32 = 12;

    fn new(_seed: u64) -> Self {
        Self::START
    }

    fn parse(words: &Words<'_>, _scripts: &ScriptLibrary) -> Result<Order<Action>> {
        Ok(match words.verb() {
            "x" => Action::X(words.real(X_LIMITS)?).into(),
            "n" => Action::N(words.whole(N_LIMITS)?).into(),
            "term" => Order::Steps(Action::Term, words.count()?),
            "method" => Action::Method(Method::from_name(words.rest)?).into(),
            "new" => words.bare(Action::New)?.into(),
            _ => return Err(words.unknown("x VALUE, n VALUE, term, method NAME")),
        })
    }

    fn act(&mut self, action: &Action, events: &mut Vec<Event>) -> Result {
        match *action {
            Action::X(x) => self.x = x,
            Action::N(n) => self.n = n,
            Action::Method(method) => self.method = method,
            Action::New => *self = Self::START,
            Action::Term => {
                events.push(self.add_term()?);
                return Ok(());
            }
        }
        events.push(Event::Set(*self));
        Ok(())
    }

    fn is_move(action: &Action) -> bool {
        *action == Action::Term
    }

    fn next_action(&self) -> Option<Action> {
        (self.n < *N_LIMITS.end()).then_some(Action::Term)
    }

    fn summary(&self) -> String {
        format!(
            "x = {}, n = {}: the sum is {}",
            exact(self.x),
            self.n,
            exact(self.sum())
        )
    }

    fn variables(&self, _reveal_secrets: bool) -> Vec<Variable> {
        let last = self.method.partial(self.x, self.n);
        vec![
            Variable::new("x", exact(self.x), ""),
            Variable::new("k", last.k, ""),
            Variable::new("term", exact(last.term), ""),
            Variable::new("sum", exact(last.sum), ""),
        ]
    }

    fn report(&self) -> serde_json::Value {
        json!({ "x": self.x, "n": self.n, "sum": number::json(self.sum()), "method": self.method.name() })
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.real(self.x);
        sum.whole(self.n as u64);
        sum.real(self.sum());
    }

    fn table(&self, _history: &[(usize, &Event)]) -> Table {
        let target = self.target();
        let rows = self.method.partials(self.x).take(self.n + 1).map(|it| Row {
            step: 0,
            cells: vec![
                Cell::count(it.k),
                Cell::Real(it.term),
                Cell::Real(it.sum),
                Cell::Real(it.sum - target),
            ],
        });
        Table {
            headers: &["k", "term", "sum", "error"],
            rows: rows.collect(),
        }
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
                write!(f, "Now x = {}, n = {n}, {}", exact(x), method.name())
            }
            Self::Added { k } => write!(f, "Term {k} is added"),
            Self::Settled { k } => write!(f, "Term {k} is too small to change the sum"),
            Self::Overflowed { k } => write!(f, "Term {k} makes the sum overflow"),
        }
    }
}

impl sim::Event for Event {
    const TRIGGERS: &'static [Trigger] = &[
        Trigger {
            name: "settled",
            label: "the sum stops changing",
        },
        Trigger {
            name: "overflow",
            label: "the sum overflows",
        },
    ];

    fn trigger(&self) -> Option<&'static str> {
        match self {
            Self::Settled { .. } => Some("settled"),
            Self::Overflowed { .. } => Some("overflow"),
            Self::Set(_) | Self::Added { .. } => None,
        }
    }

    fn starts_game(&self) -> bool {
        matches!(self, Self::Set(_))
    }
}
