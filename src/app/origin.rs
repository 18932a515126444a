//! A workbench on its way into the window, and where it comes from.

use crate::export::embedded_scene;
use crate::platform::{File, KnownFile};
use crate::views::shell::PanelOptions;
use crate::workbench::Opened;

pub(super) struct Incoming {
    pub opened: Opened,
    pub origin: Origin,
    /// Those that a picture was drawn with, or that a link names.
    pub panels: Option<PanelOptions>,
}

impl Incoming {
    /// A workbench that belongs in no file.
    pub(super) fn new(opened: Opened) -> Box<Self> {
        Box::new(Self {
            opened,
            origin: Origin::Nowhere,
            panels: None,
        })
    }
}

pub(crate) enum Origin {
    /// A new workbench, a lesson or a pasted link.
    Nowhere,
    File(KnownFile),
    /// A picture or a page.
    Carrier(File),
    /// The page's own address: its link, or after a reload the autosave of that tab.
    #[cfg_attr(
        all(not(target_arch = "wasm32"), not(test)),
        expect(dead_code, reason = "only a page has one")
    )]
    Address {
        autosave: Option<KnownFile>,
    },
}

impl Origin {
    /// Call it before reading the file, so that a change in between counts as a change.
    pub(crate) fn of_file(file: &File) -> Self {
        if embedded_scene::is_carrier(file) {
            return Self::Carrier(file.clone());
        }
        KnownFile::as_it_is(file).map_or(Self::Nowhere, Self::File)
    }
}
