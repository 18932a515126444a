//! What shows the workbench, and so what the interface can offer.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Host {
    #[default]
    Desktop,
    /// A desktop too, but one that does not tell winit of dropped files.
    Wayland,
    #[cfg_attr(
        all(not(target_arch = "wasm32"), not(test)),
        allow(dead_code, reason = "only a page is in one")
    )]
    Browser,
}

impl Host {
    pub(crate) fn takes_drops(self) -> bool {
        self != Self::Wayland
    }

    /// If not, files come from the system's chooser and leave as downloads.
    pub(crate) fn has_folders(self) -> bool {
        self != Self::Browser
    }

    /// Whether steplab has a window of its own, to close and to size.
    pub(crate) fn has_window(self) -> bool {
        self != Self::Browser
    }

    /// Whether the function keys, and most keys with Ctrl, already mean something.
    pub(crate) fn has_own_keys(self) -> bool {
        self == Self::Browser
    }

    /// Whether it has compilers to call on.
    pub(crate) fn runs_programs(self) -> bool {
        self != Self::Browser
    }

    /// Whether autosaves can fill the room that they have.
    pub(crate) fn has_little_storage(self) -> bool {
        self == Self::Browser
    }
}
