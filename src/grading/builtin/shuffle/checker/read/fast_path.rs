//! Reads lines that fit a template several times faster than the general parser does.

use super::classifier::Classifier;
use super::fields::SplitBy;
use super::lists::Layout;
use super::template::{NameTrie, Template};

#[derive(Clone, Debug)]
pub(super) struct FastPath {
    templates: Vec<Template>,
    names: NameTrie,
    /// Reused for every line, to avoid allocations.
    rows: Vec<u8>,
}

impl FastPath {
    /// `None` for a layout in which a line's orders may depend on the neighbouring lines.
    pub(super) fn learn(
        head: &[(usize, String)],
        layout: &Layout,
        classifier: &Classifier,
    ) -> Option<Self> {
        /// Enough for a title, a start and a result.
        const LINES_TRIED: usize = 4;
        if layout.wraps || layout.length.is_some() || layout.split_by != SplitBy::Words {
            return None;
        }
        let mut templates = Vec::new();
        for line in head.iter().rev().take(LINES_TRIED) {
            let orders = classifier.first_orders(std::slice::from_ref(line), layout);
            if let Some(template) = Template::learn(&line.1, &orders, &classifier.deck)
                && !templates.contains(&template)
            {
                templates.push(template);
            }
        }
        Some(Self {
            templates,
            names: NameTrie::new(&classifier.deck)?,
            rows: Vec::new(),
        })
    }

    /// The line's orders, concatenated. `None` if the line fits no template.
    pub(super) fn read(&mut self, line: &str) -> Option<&mut [u8]> {
        let mut templates = self.templates.iter();
        let fits = templates.any(|template| template.read(line, &self.names, &mut self.rows));
        fits.then_some(&mut self.rows)
    }
}
