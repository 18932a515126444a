//! Finds the members by their parents, and orphans by an entry in their environment.

use std::collections::HashSet;
use std::ffi::OsString;
use std::process::{Child, Command};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use sysinfo::{Pid, Process, ProcessesToUpdate, System, UpdateKind};

use super::super::sandbox::Sandbox;
use super::{Members, resource_use};
use crate::sim::Result;

const TAG_VARIABLE: &str = "STEPLAB_RUN";

pub(in super::super) struct Membership {
    /// The processes that are older than the tree. Looking at them would be most of a check's cost.
    strangers: HashSet<Pid>,
    /// An environment entry that all members inherit. A sandbox on Linux keeps track of them itself.
    tag: Option<OsString>,
}

/// Every process's id, on a system that can list them without reading anything about them.
fn all_ids() -> Option<HashSet<Pid>> {
    let entries = std::fs::read_dir("/proc")
        .ok()
        .filter(|_| cfg!(target_os = "linux"))?;
    let ids = entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    Some(ids.collect())
}

/// Adds a unique variable to the command's environment, and returns it as `NAME=value`.
fn add_tag(command: &mut Command) -> OsString {
    static NEXT_TAG: AtomicUsize = AtomicUsize::new(0);
    let value = format!("{}-{}", std::process::id(), NEXT_TAG.fetch_add(1, Relaxed));
    command.env(TAG_VARIABLE, &value);
    format!("{TAG_VARIABLE}={value}").into()
}

#[expect(
    clippy::unnecessary_wraps,
    clippy::unused_self,
    reason = "Windows needs them"
)]
impl Membership {
    pub(in super::super) fn new(command: &mut Command) -> Result<Self> {
        let needs_tag = !cfg!(target_os = "linux") || Sandbox::available().is_none();
        Ok(Self {
            strangers: all_ids().unwrap_or_default(),
            tag: needs_tag.then(|| add_tag(command)),
        })
    }

    pub(in super::super) fn admit(&self, _: &Child) {}

    pub(in super::super) fn refresh(&mut self, system: &mut System, members: &mut Members) {
        let mut wanted = resource_use();
        if self.tag.is_some() {
            wanted = wanted.with_environ(UpdateKind::OnlyIfNotSet);
        }
        let ids = all_ids().map(|mut ids| {
            // The id of a stranger that has ended may be given to a member.
            self.strangers
                .retain(|id| ids.contains(id) && !members.contains_key(id));
            ids.extend(members.keys().chain(system.processes().keys()));
            ids.difference(&self.strangers).copied().collect::<Vec<_>>()
        });
        let which = ids
            .as_deref()
            .map_or(ProcessesToUpdate::All, ProcessesToUpdate::Some);
        system.refresh_processes_specifics(which, true, wanted);
        let all = system.processes();
        members.retain(|member, _| all.contains_key(member));
        loop {
            let known = members.len();
            for (&id, process) in all {
                let is_member = |id| members.contains_key(&id);
                let has_tag = |tag| process.environ().contains(tag);
                if process.parent().is_some_and(is_member) || self.tag.as_ref().is_some_and(has_tag)
                {
                    members.entry(id).or_default();
                }
            }
            if members.len() == known {
                break;
            }
        }
    }

    pub(in super::super) fn kill<'a>(&mut self, alive: impl Iterator<Item = &'a Process>) {
        for process in alive {
            process.kill();
        }
    }
}
