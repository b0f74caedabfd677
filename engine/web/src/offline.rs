//! A client's network, where there is no UDP.

use std::net::SocketAddr;

use anyhow::{Result, bail};
use ticlock_session::{
    Bind, Endpoint, Interface, Lookup, Network, OwnAddresses, RouterAnswer, Task, Watch,
};

const REFUSAL: &str = "a browser cannot reach other players; install ticlock for that";

pub struct Offline;

impl Network for Offline {
    fn spawn(&self, _: Bind, _: Box<dyn Endpoint>) -> Result<Box<dyn Task>> {
        bail!(REFUSAL)
    }

    fn resolve(&self, _: &str, _: u16) -> Result<SocketAddr> {
        bail!(REFUSAL)
    }

    fn interfaces(&self) -> Vec<Interface> {
        Vec::new()
    }

    fn watch_addresses(&self) -> Watch<OwnAddresses> {
        Watch::fixed(OwnAddresses::default())
    }

    fn watch_name(&self, _: &str, _: u16) -> Watch<Lookup> {
        Watch::fixed(Err(REFUSAL.into()))
    }

    fn map_port(&self, _: SocketAddr) -> Watch<RouterAnswer> {
        Watch::fixed(RouterAnswer::Silent)
    }

    /// With no socket, nothing that it would guard can ever be sent.
    fn random_key(&self) -> [u8; 32] {
        [0; 32]
    }
}
