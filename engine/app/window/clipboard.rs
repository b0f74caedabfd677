//! The system's clipboard, for text.

use anyhow::Result;

/// It is opened when first used, and then kept, as on X11 it serves what was copied.
#[derive(Default)]
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    fn open(&mut self) -> Result<&mut arboard::Clipboard> {
        let opened = self.0.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.0.insert(opened))
    }
}

impl ticlock_client::Clipboard for Clipboard {
    fn copy(&mut self, text: &str) -> Result<()> {
        Ok(self.open()?.set_text(text)?)
    }

    fn paste(&mut self) -> Result<String> {
        match self.open()?.get_text() {
            Err(arboard::Error::ContentNotAvailable) => Ok(String::new()),
            text => Ok(text?),
        }
    }
}
