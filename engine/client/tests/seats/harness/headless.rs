//! Members with no window, as `--headless` and `serve` run them. They cost far less than a client.

use std::cell::RefCell;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use ticlock_files::{FileChoice, Folders, disk};
use ticlock_net::JoinOptions;
use ticlock_netplay::Idle;
use ticlock_session::{
    Audience, Event, GuestFiles, Match, Network, Order, Outcome, Plan, Role, RoomView,
};
use ticlock_sim::State;
use ticlock_wad_tools::builtin;

use super::lan::Lan;
use super::network::{Adapter, ip_of};

/// How long an effect may take, in virtual time. A bot's frag can be a while coming.
const PATIENCE: Duration = Duration::from_secs(240);

/// The built-in IWAD as a file, since making it for each guest takes time and other threads' memory.
static IWAD: LazyLock<PathBuf> = LazyLock::new(|| {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("seats.wad");
    disk::write_atomically(&path, &builtin::iwad().to_bytes().unwrap()).unwrap();
    path
});

pub(super) struct Running {
    pub inner: Match,
    events: Vec<Event>,
}

impl Running {
    pub fn frame(&mut self) {
        self.inner.update();
        self.events.extend(self.inner.take_events());
    }
}

/// Dropping it leaves the room, with a goodbye.
pub struct Headless {
    name: String,
    lan: Lan,
    adapter: Adapter,
    running: Rc<RefCell<Running>>,
}

impl Lan {
    /// Starts a member on a machine of its own.
    pub fn headless(
        &self,
        name: &str,
        role: impl Into<Role>,
        change: impl FnOnce(&mut Plan),
    ) -> Headless {
        self.headless_on(self.add_machine(), name, role, change)
    }

    pub fn headless_on(
        &self,
        machine: usize,
        name: &str,
        role: impl Into<Role>,
        change: impl FnOnce(&mut Plan),
    ) -> Headless {
        let adapter = Adapter { wires: self.wires.clone(), machine };
        let mut plan = Plan::new(role.into(), name, Box::new(Idle), adapter.random_seed());
        plan.audience = Audience::Window;
        plan.profile.key = Some([machine as u8; 32]);
        change(&mut plan);
        let inner = Match::start(Rc::new(adapter.clone()), plan, 0).unwrap();
        let running = Rc::new(RefCell::new(Running { inner, events: Vec::new() }));
        self.members.borrow_mut().push(Rc::downgrade(&running));
        Headless { name: name.into(), lan: self.clone(), adapter, running }
    }
}

/// A guest who calls `address`, and has no files but the built-in IWAD.
pub fn guest(address: SocketAddr, change: impl FnOnce(&mut JoinOptions)) -> Role {
    let mut options = JoinOptions::new(address);
    change(&mut options);
    let choice = FileChoice::of(IWAD.clone(), Vec::new());
    let nowhere = Path::new(env!("CARGO_TARGET_TMPDIR")).join("no-home");
    Role::Guest(options, GuestFiles::Find(choice, Box::new(Folders::under(&nowhere))))
}

impl Headless {
    pub fn machine(&self) -> usize {
        self.adapter.machine
    }

    pub fn address(&self) -> SocketAddr {
        (ip_of(self.machine()), self.running.borrow().inner.address().port()).into()
    }

    /// Types a line, as on standard input.
    pub fn command(&self, line: &str) {
        self.running.borrow().inner.order(Order::Line(line.into()));
        self.lan.frame();
    }

    pub fn room(&self) -> Option<Arc<RoomView>> {
        self.running.borrow().inner.feed().room.clone()
    }

    pub fn state(&self) -> Option<State> {
        Some(self.running.borrow().inner.feed().shown.clone()?.0)
    }

    /// The map that it shows, and the names of the players in it by seat, as in `MAP01: Ada, Bob`.
    pub fn scene(&self) -> String {
        let running = self.running.borrow();
        let feed = running.inner.feed();
        let names = Vec::from_iter(feed.players.iter().map(|player| player.name.as_str()));
        let map = feed.shown.as_ref().map(|(state, _)| state.level.map);
        map.map_or("no game".into(), |map| format!("{map}: {}", names.join(", ")))
    }

    /// The news since the last call.
    pub fn take_events(&self) -> Vec<Event> {
        std::mem::take(&mut self.running.borrow_mut().events)
    }

    fn said(&self) -> Vec<String> {
        self.running.borrow().events.iter().map(Event::to_string).collect()
    }

    pub fn has_said(&self, text: &str) -> bool {
        self.said().iter().any(|line| line.contains(text))
    }

    pub fn is_over(&self) -> bool {
        self.running.borrow().inner.is_over()
    }

    pub fn finish(&self) -> anyhow::Result<Outcome> {
        let outcome = self.running.borrow_mut().inner.finish();
        self.running.borrow_mut().frame();
        outcome
    }

    /// Pulls its plug.
    pub fn crash(&self) {
        self.adapter.wires.borrow_mut().kill(self.machine());
    }

    /// Lets time pass until `test` holds, and says how much did.
    #[track_caller]
    pub fn wait_until(&self, effect: &str, test: impl Fn(&Self) -> bool) -> Duration {
        let start = self.lan.now();
        while !test(self) {
            let (name, is_patient) = (&self.name, self.lan.now() < start + PATIENCE);
            assert!(
                is_patient,
                "{name} waited in vain for {effect}, in {}: {:#?}\n{:?}",
                self.scene(),
                self.said(),
                self.room()
            );
            self.lan.frame();
        }
        self.lan.now() - start
    }

    #[track_caller]
    pub fn wait_to_say(&self, text: &str) -> Duration {
        self.wait_until(&format!("{text:?} to be said"), |it| it.has_said(text))
    }

    #[track_caller]
    pub fn wait_for_scene(&self, scene: &str) -> Duration {
        self.wait_until(scene, |it| it.scene() == scene)
    }
}
