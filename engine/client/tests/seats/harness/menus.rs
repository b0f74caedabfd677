//! Working the menus by their labels, with the keys that a person would use.

use ticlock_ui::Input;

use super::machine::Machine;

/// More than any page has items, or any item values.
const MOST_STEPS: usize = 64;

impl Machine {
    /// The label and the value under the cursor, while the menu is open.
    fn selected(&self) -> Option<(String, String)> {
        self.client().menu().selected()
    }

    /// Opens the menu if need be, and moves the cursor down until it comes to `label`. It keeps
    /// going round, so it also waits for an item to appear.
    #[track_caller]
    fn select(&self, label: &str) {
        if self.selected().is_none() {
            self.tap(Input::Escape);
        }
        for _ in 0..MOST_STEPS {
            if self.selected().is_some_and(|(found, _)| found.trim_end_matches('.') == label) {
                return;
            }
            self.tap(Input::Down);
        }
        self.fail(&format!("the menu has no {label:?}"));
    }

    /// Chooses each item in turn. A label's closing dots are left off.
    #[track_caller]
    pub fn pick(&self, labels: &[&str]) {
        for label in labels {
            self.select(label);
            self.tap(Input::Enter);
        }
    }

    /// Steps an item to the value that shows as `value`.
    #[track_caller]
    pub fn set(&self, label: &str, value: &str) {
        self.select(label);
        for _ in 0..MOST_STEPS {
            let before = self.selected();
            if before.as_ref().is_some_and(|(_, found)| found == value) {
                return;
            }
            self.tap(Input::Right);
            // A value that the room holds takes a round trip to change.
            self.wait_until("another value", |machine| machine.selected() != before);
        }
        self.fail(&format!("{label:?} cannot be {value:?}"));
    }

    /// Fills in a text field.
    #[track_caller]
    pub fn fill(&self, label: &str, text: &str) {
        self.pick(&[label]);
        self.enter(text);
    }

    /// Opens a lobby with these items of the page set to these values.
    #[track_caller]
    pub fn host(&self, choices: &[(&str, &str)]) {
        self.pick(&["Multiplayer", "Host a match"]);
        for (label, value) in choices {
            self.set(label, value);
        }
        self.pick(&["Open the lobby"]);
        self.wait_for_text("on port");
    }

    /// Starts the match from its lobby, and waits for the first tic.
    #[track_caller]
    pub fn start(&self) {
        self.pick(&["Start now"]);
        self.wait_until("the first tic", |machine| machine.game().is_some());
    }

    /// Picks `host`'s match from the list.
    #[track_caller]
    pub fn join(&self, host: &Machine) {
        self.pick(&["Multiplayer", "Join a match", &host.name]);
    }

    /// The same, as a spectator.
    #[track_caller]
    pub fn spectate(&self, host: &Machine) {
        self.pick(&["Multiplayer", "Join a match"]);
        self.set("Only watch", "On");
        self.pick(&[&host.name]);
    }
}
