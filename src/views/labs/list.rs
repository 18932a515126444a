//! The macro that generates types from the list of views in `mod.rs`.

/// Defines `LabViews` and `LabOptions`, each with a field for every line of the list.
macro_rules! list_of_views {
    ($($id:ident => $module:ident::$view:ident,)*) => {
        /// Holds one view for each lab.
        pub(crate) struct LabViews {
            $($module: any_view::ViewWrapper<$module::$view>,)*
        }

        /// The options of all the views. An exported picture stores them in one flat object.
        #[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
        pub(crate) struct LabOptions {
            $(
                #[serde(flatten)]
                pub $module: <$module::$view as view::LabView>::Options,
            )*
        }

        impl LabOptions {
            pub(crate) fn reset_all_but(&mut self, lab: $crate::labs::LabId) {
                $(if lab != $crate::labs::LabId::$id {
                    self.$module = Default::default();
                })*
            }
        }

        impl Default for LabViews {
            fn default() -> Self {
                Self::new(LabOptions::default())
            }
        }

        impl LabViews {
            pub(crate) fn new(options: LabOptions) -> Self {
                Self { $($module: any_view::ViewWrapper::new(options.$module),)* }
            }

            pub(crate) fn options(&self) -> LabOptions {
                LabOptions { $($module: self.$module.options(),)* }
            }

            pub(crate) fn get(&self, lab: $crate::labs::LabId) -> &dyn AnyLabView {
                match lab {
                    $($crate::labs::LabId::$id => &self.$module,)*
                }
            }

            pub(crate) fn get_mut(&mut self, lab: $crate::labs::LabId) -> &mut dyn AnyLabView {
                match lab {
                    $($crate::labs::LabId::$id => &mut self.$module,)*
                }
            }
        }

        $(const _: () = assert!(
            matches!(
                <<$module::$view as view::LabView>::Lab as $crate::labs::Listed>::ID,
                $crate::labs::LabId::$id,
            ),
            "this view draws another lab",
        );)*
    };
}
pub(super) use list_of_views;
