//! Reads the lines of a long output that fit a template, several times faster than by the general rules.

use super::fields::Grain;
use super::lists::Layout;
use super::sieve::Sieve;
use super::template::{NameTree, Template};

#[derive(Clone, Debug)]
pub(super) struct ShortCut {
    templates: Vec<Template>,
    names: NameTree,
    /// One buffer serves every line.
    rows: Vec<u8>,
}

impl ShortCut {
    /// `None` for a layout in which a line's orders may depend on the lines round it.
    pub(super) fn learn(head: &[(usize, String)], layout: &Layout, sieve: &Sieve) -> Option<Self> {
        /// Enough for a title, a start and a result.
        const LINES_TRIED: usize = 4;
        if layout.wraps || layout.length.is_some() || layout.grain != Grain::Words {
            return None;
        }
        let mut templates = Vec::new();
        for line in head.iter().rev().take(LINES_TRIED) {
            let orders = sieve.first_orders(std::slice::from_ref(line), layout);
            if let Some(template) = Template::learn(&line.1, &orders, &sieve.deck)
                && !templates.contains(&template)
            {
                templates.push(template);
            }
        }
        Some(Self {
            templates,
            names: NameTree::new(&sieve.deck)?,
            rows: Vec::new(),
        })
    }

    /// The line's orders, end to end.
    pub(super) fn read(&mut self, line: &str) -> Option<&mut [u8]> {
        let mut templates = self.templates.iter();
        let fits = templates.any(|template| template.read(line, &self.names, &mut self.rows));
        fits.then_some(&mut self.rows)
    }
}
