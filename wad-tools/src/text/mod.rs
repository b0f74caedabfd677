//! Text: reading files as editors save them, and writing it into XML.

mod decoding;
mod xml;

pub use decoding::{has_byte_order_mark, to_utf8};
pub use xml::escape_xml;
