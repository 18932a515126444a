//! A packed exercise: one JSON file for students, with no solution and no hidden rule.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cause::Hints;
use super::read::check_id;
use super::{Exercise, FILE_NAME, RuleInfo};
use crate::grading::builtin::rulebook;
use crate::grading::cases::{StoredSuite, Suite};
use crate::grading::marks::points_text;
use crate::grading::referee::rule::parse_toml;
use crate::platform::{Folder, Progress};
use crate::sim::{Context, Result, refuse};
use crate::trace::Language;

const VERSION: u64 = 1;
pub(super) const MAX_BYTES: usize = 64 << 20;

/// The first field's name is how the file is recognised.
#[derive(Serialize, Deserialize)]
struct Pack {
    #[serde(rename = "steplab-exercise")]
    version: u64,
    name: String,
    title: String,
    statement: String,
    keywords: Vec<String>,
    #[serde(default)]
    hints: Hints,
    language: Option<Language>,
    classic: Option<String>,
    /// The `[interface]` table of a classic, as TOML.
    interface: String,
    rules: Vec<RuleInfo>,
    suite: StoredSuite,
}

impl Exercise {
    /// Runs the solution, if that has not been done yet.
    pub(crate) fn packed(&self, progress: &Progress) -> Result<Vec<u8>> {
        let (hidden, mut rules): (Vec<_>, Vec<_>) =
            self.rules.iter().cloned().partition(|it| it.hidden);
        for rule in &mut rules {
            rule.needs.retain(|id| hidden.iter().all(|it| it.id != *id));
        }
        let points: f64 = hidden.iter().map(|it| it.points).sum();
        let notice = if points > 0.0 {
            let unit = if points == 1.0 { "point" } else { "points" };
            format!(
                "Hidden rules, which are not checked here, give {} more {unit}.",
                points_text(points)
            )
        } else {
            String::new()
        };
        let mut table: toml::Table = parse_toml(&self.text)?;
        table.retain(|key, _| key == "interface");
        let pack = Pack {
            version: VERSION,
            name: self.name.clone(),
            title: self.title.clone(),
            statement: format!("{}\n\n{notice}", self.statement).trim().to_owned(),
            keywords: self.keywords.clone(),
            hints: self.hints,
            language: self.language,
            classic: self.classic.clone(),
            interface: table.to_string(),
            rules,
            suite: self.suite(progress)?.without_hidden_rules(),
        };
        serde_json::to_vec(&pack).at(|| "the exercise")
    }

    /// The path and the contents of each file of a whole copy. They are all in one folder, or there
    /// is only the one packed file.
    pub(in crate::grading) fn files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let name = &self.name;
        if let Some(pack) = self
            .path
            .as_ref()
            .filter(|it| it.is_regular_file() && !it.has_extension("toml"))
        {
            return Ok(vec![(
                format!("{name}.exercise"),
                pack.read_bytes(MAX_BYTES)?,
            )]);
        }
        let own = (!self.text.is_empty())
            .then(|| (format!("{name}/{FILE_NAME}"), self.text.as_bytes().to_vec()));
        let named = self
            .named_files
            .iter()
            .map(|(path, file)| Ok((format!("{name}/{path}"), file.read_bytes(MAX_BYTES)?)));
        own.into_iter().map(Ok).chain(named).collect()
    }

    pub(super) fn unpack(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            #[serde(rename = "steplab-exercise")]
            version: u64,
        }
        let Ok(Header { version }) = serde_json::from_str(text) else {
            refuse!(
                "this is not a whole packed exercise: give an exercise.toml, its folder, or what `steplab exercise pack` wrote"
            );
        };
        if version > VERSION {
            refuse!("it is from a newer steplab: update this one");
        }
        let pack: Pack = serde_json::from_str(text).at(|| "it is damaged")?;
        pack.rules.iter().try_for_each(|rule| check_id(&rule.id))?;
        pack.suite.check()?;
        if !Folder::is_safe_name(&pack.name)
            || pack
                .classic
                .as_deref()
                .is_some_and(|it| rulebook(it).is_none())
        {
            refuse!("it is damaged: ask for it to be packed again");
        }
        Ok(Self {
            name: pack.name,
            title: pack.title,
            statement: pack.statement,
            keywords: pack.keywords,
            hints: pack.hints,
            language: pack.language,
            classic: pack.classic,
            text: pack.interface.into(),
            rules: pack.rules,
            suite: Some(Arc::new(Suite::from(pack.suite))),
            ..Self::default()
        })
    }
}
