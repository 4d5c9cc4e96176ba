//! What the elements and attributes of the game's XML mean.
//!
//! An element that makes a widget is read into a [`Definition`]: its values parsed, and each turned
//! into a [`Setting`]. A definition depends on nothing but its element, so all clients share it.
//! Names of templates, frames and globals stay names here; the client looks them up.
//!
//! ```
//! use wowlua_ui::{Kind, Ui, xml};
//! use wowlua_xml::{Action, Definition};
//!
//! let definition = Definition::read(&xml::parse(br#"<Frame id="7"/>"#).unwrap());
//! let mut ui = Ui::new(4.0 / 3.0);
//! let frame = ui.create(Kind::Frame, None, None);
//! if let Action::Change(change) = &definition.settings[0].action {
//!     change(&mut ui, frame);
//! }
//! assert_eq!(ui.frame(frame).id, 7);
//! ```

mod attributes;
mod definition;
mod elements;
mod handler;
mod setting;
mod value;
mod vocabulary;

pub use definition::{Definition, Job, Part, Tag};
pub use handler::{Body, Handler, HandlerSource, Inherit, IntrinsicOrder};
pub use setting::{
    Action, Holder, Link, Literal, Mixin, MixinSource, Paint, Phase, Reference, Setting, after_parent,
};
pub use value::{flag, names, nested};
pub use vocabulary::{Warning, unrecognized};
