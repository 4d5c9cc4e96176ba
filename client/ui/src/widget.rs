//! What every widget has, and the way to the state that only some types have.

use std::num::NonZeroU32;

use crate::font::Font;
use crate::tree::List;
use crate::{
    Animation, AnimationGroup, Button, ColorSelect, ControlPoint, Cooldown, DrawLayer, EditBox, FontString,
    Frame, Kind, MessageFrame, Mouse, ScrollFrame, SimpleHtml, Slider, StatusBar, Texture, Tooltip, Ui,
    UpdateMode,
};

/// A widget of one [`Ui`]. Widgets are never destroyed, and ids rise in order of creation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WidgetId(NonZeroU32);

impl WidgetId {
    /// The id of the widget that was created after `index` others.
    pub fn from_index(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// How many widgets were created before this one.
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A widget. Its public fields are those that no rule depends on; [`Ui`] changes the others.
#[derive(Debug)]
pub struct Widget {
    pub(crate) kind: Kind,
    pub(crate) name: Option<Box<str>>,
    pub(crate) parent: Option<WidgetId>,
    pub(crate) previous: Option<WidgetId>,
    pub(crate) next: Option<WidgetId>,
    /// Its regions, its child frames and whatever else it owns, as `Group` numbers them.
    pub(crate) lists: [List; 3],
    /// A bit for each script with a handler.
    pub(crate) handled: u128,
    pub(crate) update_mode: UpdateMode,

    pub(crate) shown: bool,
    pub(crate) visible: bool,
    /// The visibility that `OnShow` or `OnHide` last announced.
    pub(crate) announced: bool,
    /// Whether one of those two is running.
    pub(crate) announcing: bool,
    /// In 255ths, as the game keeps it.
    pub(crate) alpha: u8,
    /// The alpha that a running animation gives it instead.
    pub(crate) animated_alpha: Option<u8>,
    pub ignores_parent_alpha: bool,
    /// The layer and the sublevel (-8 to 7) of a texture or a font string.
    pub layer: (DrawLayer, i8),
    pub mouse: Mouse,

    pub(crate) explicitly_protected: bool,
    /// Whether protection has reached it. See `protection.rs`.
    pub(crate) marked_protected: bool,
    /// Whether addons are refused any use of it.
    pub forbidden: bool,
    /// Whether tainted code may not use it while auras are secret. Its children do not inherit that.
    pub guards_auras: bool,
    /// The members of `Enum.SecretAspect` that it has, or-ed together.
    pub secret_aspects: u32,

    pub(crate) font: Option<Box<Font>>,
    pub(crate) frame: Option<Box<Frame>>,
    pub(crate) part: Part,
}

impl Widget {
    pub(crate) fn new(kind: Kind, name: Option<&str>) -> Self {
        Self {
            kind,
            name: name.map(Box::from),
            parent: None,
            previous: None,
            next: None,
            lists: Default::default(),
            handled: 0,
            update_mode: UpdateMode::default(),
            shown: true,
            visible: true,
            announced: true,
            announcing: false,
            alpha: u8::MAX,
            animated_alpha: None,
            ignores_parent_alpha: false,
            layer: (DrawLayer::Artwork, 0),
            mouse: Mouse::of(kind),
            explicitly_protected: false,
            marked_protected: false,
            forbidden: false,
            guards_auras: false,
            secret_aspects: 0,
            font: kind.has_font().then(Box::default),
            frame: kind.is_frame().then(Box::default),
            part: Part::of(kind),
        }
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn parent(&self) -> Option<WidgetId> {
        self.parent
    }

    pub fn update_mode(&self) -> UpdateMode {
        self.update_mode
    }

    /// Its own flag.
    pub fn is_shown(&self) -> bool {
        self.shown
    }

    /// Whether it and all its ancestors are shown.
    pub fn is_visible(&self) -> bool {
        self.visible
    }

    /// Its own alpha, or that which an animation gives it for now.
    pub fn alpha(&self) -> f64 {
        f64::from(self.animated_alpha.unwrap_or(self.alpha)) / 255.0
    }

    /// About how much memory it takes when new.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of::<crate::layout::Layout>()
            + self.name().map_or(0, str::len)
            + self.font.as_deref().map_or(0, size_of_val)
            + self.frame.as_deref().map_or(0, size_of_val)
            + self.part.bytes()
    }
}

macro_rules! parts {
    ($($type:ident $get:ident $get_mut:ident: $kinds:pat $(if $guard:expr)?,)*) => {
        /// The state that is particular to a type.
        #[derive(Debug)]
        pub(crate) enum Part {
            None,
            $($type(Box<$type>),)*
        }

        impl Part {
            pub(crate) fn of(kind: Kind) -> Self {
                use Kind::*;
                match kind {
                    $($kinds $(if $guard(kind))? => Self::$type(Box::default()),)*
                    _ => Self::None,
                }
            }

            fn bytes(&self) -> usize {
                match self {
                    Self::None => 0,
                    $(Self::$type(_) => size_of::<$type>(),)*
                }
            }
        }

        /// The state of each type. These panic on a widget of another type.
        impl Ui {
            $(
                pub fn $get(&self, id: WidgetId) -> &$type {
                    match &self[id].part {
                        Part::$type(part) => part,
                        _ => panic!(concat!("not a ", stringify!($type))),
                    }
                }

                pub fn $get_mut(&mut self, id: WidgetId) -> &mut $type {
                    match &mut self[id].part {
                        Part::$type(part) => part,
                        _ => panic!(concat!("not a ", stringify!($type))),
                    }
                }
            )*
        }
    };
}

parts! {
    Texture texture texture_mut: Texture | MaskTexture | Line | VectorGraphics,
    FontString font_string font_string_mut: FontString,
    Button button button_mut: Button | CheckButton,
    EditBox edit_box edit_box_mut: EditBox,
    Slider slider slider_mut: Slider,
    StatusBar status_bar status_bar_mut: StatusBar,
    ScrollFrame scroll_frame scroll_frame_mut: ScrollFrame,
    Cooldown cooldown cooldown_mut: Cooldown,
    Tooltip tooltip tooltip_mut: GameTooltip,
    MessageFrame message_frame message_frame_mut: MessageFrame,
    SimpleHtml simple_html simple_html_mut: SimpleHtml,
    ColorSelect color_select color_select_mut: ColorSelect,
    AnimationGroup group group_mut: AnimationGroup,
    ControlPoint control_point control_point_mut: ControlPoint,
    Animation animation animation_mut: _ if Kind::is_animation,
}
