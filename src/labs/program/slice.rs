//! Everything that a fact depends on, found by asking "Why?" again and again.

use rustc_hash::FxHashSet;

use super::call_tree::CallTree;
use super::why::{Fact, Question};
use crate::sim::History;

/// Each fact takes a search back through the run.
const MAX_LINKS: usize = 300;
/// So that one long loop does not use up all the links.
const MAX_LINKS_PER_LINE: usize = 24;

/// The nearest links come first.
pub(crate) struct Slice(pub Vec<Link>);

pub(crate) struct Link {
    pub file: usize,
    pub line: usize,
    pub step: usize,
    /// Which fact to ask about at each link on the way here.
    pub followed: Vec<usize>,
}

impl Slice {
    pub(crate) fn of(question: &Question, history: &History, calls: &CallTree) -> Self {
        let mut facts: Vec<(Fact, Vec<usize>)> =
            Vec::from_iter(question.fact(history).map(|it| (it, Vec::new())));
        let (mut links, mut seen) = (Vec::<Link>::new(), FxHashSet::default());
        let mut next = 0;
        while let Some((fact, followed)) = facts.get(next).filter(|_| next < MAX_LINKS).cloned() {
            next += 1;
            let Some(explanation) = fact.explanation(history, calls) else {
                continue;
            };
            let (file, line) = (explanation.file, explanation.line);
            if links
                .iter()
                .filter(|it| (it.file, it.line) == (file, line))
                .count()
                < MAX_LINKS_PER_LINE
            {
                let new = explanation.facts().enumerate();
                let new = new
                    .filter(|(_, it)| it.caused_at != fact.caused_at && seen.insert(it.caused_at));
                facts.extend(
                    new.map(|(index, it)| (it.clone(), [&followed[..], &[index]].concat())),
                );
                links.push(Link {
                    file,
                    line,
                    step: fact.caused_at,
                    followed,
                });
            }
        }
        Self(links)
    }
}
