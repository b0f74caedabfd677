//! The machines together, and the passing of time.

use std::cell::{RefCell, RefMut};
use std::rc::{Rc, Weak};
use std::time::Duration;

use ticlock_net::sim::{self, Conditions};
use ticlock_sim::TICS_PER_SECOND;

use super::headless::Running;
use super::machine::{Machine, Program};
use super::network::{Adapter, Wires};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / TICS_PER_SECOND as u64);

/// Clones are the same LAN.
#[derive(Clone)]
pub struct Lan {
    pub(super) wires: Rc<RefCell<Wires>>,
    pub(super) programs: Rc<RefCell<Vec<Weak<RefCell<Program>>>>>,
    pub(super) members: Rc<RefCell<Vec<Weak<RefCell<Running>>>>>,
}

impl Lan {
    /// One with a round trip of 10 ms and no loss.
    pub fn new() -> Self {
        Self::with(1, Conditions::round_trip(Duration::from_millis(10)))
    }

    pub fn with(seed: u64, conditions: Conditions) -> Self {
        Self {
            wires: Rc::new(RefCell::new(Wires::new(seed, conditions))),
            programs: Rc::default(),
            members: Rc::default(),
        }
    }

    /// Adds a machine, whose player has this name and is at the title of the built-in IWAD.
    pub fn machine(&self, name: &str) -> Machine {
        self.machine_with(name, &[])
    }

    /// The same, with these PWADs in its folder and loaded.
    pub fn machine_with(&self, name: &str, pwads: &[(&str, &[u8])]) -> Machine {
        let machine = self.add_machine();
        Machine::new(self, Adapter { wires: self.wires.clone(), machine }, name, pwads)
    }

    /// The number of a new machine, on which nothing runs.
    pub fn add_machine(&self) -> usize {
        let machines = &mut self.wires.borrow_mut().machines;
        std::mem::replace(machines, *machines + 1)
    }

    /// Where a machine's programs and bots can be reached.
    pub fn sockets_of(&self, machine: usize) -> Vec<std::net::SocketAddr> {
        self.wires.borrow().sockets_of(machine)
    }

    pub fn now(&self) -> Duration {
        self.wires.borrow().now
    }

    /// The links between the machines, which are numbered as they were added.
    pub fn links(&self) -> RefMut<'_, sim::Network> {
        RefMut::map(self.wires.borrow_mut(), |wires| &mut wires.links)
    }

    /// Lets a tic's time pass, then has every client that is awake make a frame.
    pub fn frame(&self) {
        let end = self.now() + FRAME;
        self.wires.borrow_mut().run(end, |_| false);
        self.members.borrow_mut().retain(|member| {
            member.upgrade().inspect(|member| member.borrow_mut().frame()).is_some()
        });
        let programs = Vec::from_iter(self.programs.borrow().iter().filter_map(Weak::upgrade));
        for program in programs {
            let mut program = program.borrow_mut();
            if !self.wires.borrow().asleep.contains(&program.machine) {
                program.frame(self.now());
            }
        }
    }

    /// For a mishap of a given length. To wait for an effect, use [`Machine::wait_until`].
    pub fn run_for(&self, time: Duration) {
        let end = self.now() + time;
        while self.now() < end {
            self.frame();
        }
    }
}
