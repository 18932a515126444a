//! The environment that steplab runs in, which decides what the interface can offer.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Host {
    #[default]
    Desktop,
    /// A desktop on which winit does not report dropped files.
    Wayland,
    #[cfg_attr(
        all(not(target_arch = "wasm32"), not(test)),
        allow(dead_code, reason = "only the browser build uses it")
    )]
    Browser,
}

impl Host {
    pub(crate) fn supports_file_drops(self) -> bool {
        self != Self::Wayland
    }

    /// Without folders, files are opened with the system's chooser and saved as downloads.
    pub(crate) fn has_folders(self) -> bool {
        self != Self::Browser
    }

    /// Whether steplab has its own window, which it can close and resize.
    pub(crate) fn has_window(self) -> bool {
        self != Self::Browser
    }

    /// Whether the host reserves the function keys and most Ctrl shortcuts for itself.
    pub(crate) fn reserves_shortcuts(self) -> bool {
        self == Self::Browser
    }

    /// Whether compilers and students' programs can be run.
    pub(crate) fn runs_programs(self) -> bool {
        self != Self::Browser
    }

    /// Whether storage is so small that autosaves can fill it.
    pub(crate) fn has_little_storage(self) -> bool {
        self == Self::Browser
    }
}
