//! A machine's clipboard.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::Result;

/// Clones are the same clipboard.
#[derive(Clone, Default)]
pub struct Clipboard(Rc<RefCell<String>>);

impl Clipboard {
    pub fn text(&self) -> String {
        self.0.borrow().clone()
    }

    pub fn set(&self, text: &str) {
        self.0.replace(text.into());
    }
}

impl ticlock_client::Clipboard for Clipboard {
    fn copy(&mut self, text: &str) -> Result<()> {
        self.set(text);
        Ok(())
    }

    fn paste(&mut self) -> Result<String> {
        Ok(self.text())
    }
}
