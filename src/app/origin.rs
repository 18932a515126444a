//! A workbench that is about to be opened in the window, and where it came from.

use crate::export::embedded_scene;
use crate::platform::{File, KnownFile};
use crate::views::shell::PanelOptions;
use crate::workbench::Opened;

pub(super) struct IncomingWorkbench {
    pub opened: Opened,
    pub origin: Origin,
    /// The panel options stored in the picture or link, if any.
    pub panels: Option<PanelOptions>,
}

impl IncomingWorkbench {
    /// For a workbench that has no file.
    pub(super) fn new(opened: Opened) -> Box<Self> {
        Box::new(Self {
            opened,
            origin: Origin::Unsaved,
            panels: None,
        })
    }
}

pub(crate) enum Origin {
    /// A new workbench, a lesson or a pasted link.
    Unsaved,
    File(KnownFile),
    /// A picture or a web page with an embedded replay.
    EmbeddedIn(File),
    /// The web page's own URL: either the link in it or, after a reload, the tab's autosave.
    #[cfg_attr(
        all(not(target_arch = "wasm32"), not(test)),
        expect(dead_code, reason = "only a page has one")
    )]
    Address {
        autosave: Option<KnownFile>,
    },
}

impl Origin {
    /// Call before reading the file, so that a change made while it is being read is detected.
    pub(crate) fn of_file(file: &File) -> Self {
        if embedded_scene::embeds_replay(file) {
            return Self::EmbeddedIn(file.clone());
        }
        KnownFile::from_current_contents(file).map_or(Self::Unsaved, Self::File)
    }
}
