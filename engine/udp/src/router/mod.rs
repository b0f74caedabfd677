//! Holding a port on the router: asking for it, renewing it and giving it back.

mod exchange;
mod nat_pmp;
mod pcp;
mod upnp;

use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use ticlock_session::{MappingProtocol, Reporter, RouterAnswer, is_public, is_unicast};

use crate::routes;

/// Short, so that the port of a program that was killed does not stay open for long.
const LIFETIME_SECONDS: u32 = 120;
/// However short a lease the router claims to give, it is asked no more often than this.
const SHORTEST_RENEWAL: Duration = Duration::from_secs(2);
/// A user who has read that no router answered may turn UPnP on.
const SEARCH_INTERVAL: Duration = Duration::from_secs(30);
const LONGEST_GOODBYE: Duration = Duration::from_secs(3);

/// How many threads may be holding a port, and a signal that one has stopped.
static HOLDERS: (Mutex<usize>, Condvar) = (Mutex::new(0), Condvar::new());

/// A router that has answered by one of the protocols.
trait Router {
    /// Asks for the port, or for more time with it.
    fn map(&mut self) -> Result<Lease, Failure>;

    /// Gives the port back, if it may have been granted.
    fn unmap(&mut self);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Lease {
    outside: SocketAddrV4,
    seconds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Failure {
    /// No answer, or none that makes sense, counts too. It may have told its outer address.
    Refused(Option<Ipv4Addr>),
    NoAddress,
}

impl Lease {
    fn checked(ip: Ipv4Addr, port: u16, seconds: u32) -> Result<Self, Failure> {
        match (ip, port, seconds) {
            (Ipv4Addr::UNSPECIFIED, ..) => Err(Failure::NoAddress),
            _ if !is_unicast(ip) => Err(Failure::Refused(None)),
            (_, 0, _) | (.., 0) => Err(Failure::Refused(Some(ip))),
            _ => Ok(Self {
                outside: SocketAddrV4::new(ip, port),
                seconds: seconds.min(LIFETIME_SECONDS),
            }),
        }
    }
}

/// A socket on the LAN, and that LAN's way out.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Route {
    local: SocketAddrV4,
    gateway: Ipv4Addr,
}

impl Route {
    /// `None` if no NAT is in the way, so that there is nobody to ask.
    fn of(bound: SocketAddr) -> Option<Self> {
        let ip = match bound {
            _ if bound.ip().is_unspecified() => routes::outward_ipv4()?,
            SocketAddr::V4(bound) => *bound.ip(),
            SocketAddr::V6(_) => return None,
        };
        let gateway = (is_unicast(ip) && !is_public(ip.into())).then(|| routes::gateway(ip))??;
        Some(Self { local: SocketAddrV4::new(ip, bound.port()), gateway })
    }

    fn find(self, protocol: MappingProtocol) -> Option<Box<dyn Router>> {
        Some(match protocol {
            MappingProtocol::Pcp => Box::new(pcp::Pcp::find(self)?),
            MappingProtocol::NatPmp => Box::new(nat_pmp::NatPmp::find(self)?),
            MappingProtocol::Upnp => Box::new(upnp::Upnp::find(self)?),
        })
    }
}

/// Has the router forward a port to `bound`, for as long as that is wanted.
pub fn keep_mapped(bound: SocketAddr, reporter: &Reporter<RouterAnswer>) {
    use MappingProtocol::*;
    'search: while reporter.is_wanted() {
        let (route, mut answer) = (Route::of(bound), RouterAnswer::Silent);
        for protocol in [Pcp, NatPmp, Upnp] {
            let found = route.filter(|_| reporter.is_wanted()).and_then(|it| it.find(protocol));
            let Some(mut router) = found else { continue };
            let _holder = Holder::new();
            let held = hold(router.as_mut(), protocol, reporter, || Route::of(bound) == route);
            router.unmap();
            answer = match (held, answer) {
                (Ok(()), _) => continue 'search,
                (Err(Failure::Refused(ip @ Some(_))), _)
                | (Err(Failure::Refused(ip)), RouterAnswer::Silent) => {
                    RouterAnswer::Refused(protocol, ip)
                }
                (
                    Err(Failure::NoAddress),
                    RouterAnswer::Silent | RouterAnswer::Refused(_, None),
                ) => RouterAnswer::NoAddress,
                // An earlier protocol told more.
                _ => answer,
            };
        }
        reporter.report(answer);
        reporter.pause(SEARCH_INTERVAL);
    }
}

/// Renews a lease until it is no longer wanted, the machine is on another network, or it runs out.
fn hold(
    router: &mut dyn Router,
    protocol: MappingProtocol,
    reporter: &Reporter<RouterAnswer>,
    is_same_network: impl Fn() -> bool,
) -> Result<(), Failure> {
    let (mut expiry, mut pause) = (Instant::now(), Duration::ZERO);
    while reporter.is_wanted() && is_same_network() {
        match router.map() {
            Ok(Lease { outside, seconds }) => {
                reporter.report(RouterAnswer::Mapped(protocol, outside));
                let lifetime = Duration::from_secs(seconds.into());
                (expiry, pause) = (Instant::now() + lifetime, SHORTEST_RENEWAL.max(lifetime / 4));
            }
            // One lost renewal must not change the link.
            Err(_) if Instant::now() + pause < expiry => {}
            Err(failure) => return Err(failure),
        }
        reporter.pause(pause);
    }
    Ok(())
}

/// One of the [`HOLDERS`].
struct Holder;

impl Holder {
    /// The port that one room gives back is often the very one that the next asks for.
    fn new() -> Self {
        wait_for_routers();
        *HOLDERS.0.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        Self
    }
}

impl Drop for Holder {
    fn drop(&mut self) {
        *HOLDERS.0.lock().unwrap_or_else(PoisonError::into_inner) -= 1;
        HOLDERS.1.notify_all();
    }
}

/// Gives the matches that have ended a few seconds to hand their ports back. Call it before exiting.
pub fn wait_for_routers() {
    let holders = HOLDERS.0.lock().unwrap_or_else(PoisonError::into_inner);
    drop(HOLDERS.1.wait_timeout_while(holders, LONGEST_GOODBYE, |holders| *holders > 0));
}

/// Reads `answer` as each reply of NAT-PMP and PCP, for fuzzing, and says whether it was any. The
/// request was for port 5029, with a nonce of zeros.
pub fn decode_router_answer(answer: &[u8]) -> bool {
    nat_pmp::read_address(answer).is_some()
        | nat_pmp::read_lease(answer, Ipv4Addr::new(192, 0, 2, 1), 5029).is_some()
        | pcp::read_lease(answer, Default::default()).is_some()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_lease_that_cannot_be_true_is_a_refusal() {
        let ip = Ipv4Addr::new(203, 0, 113, 7);
        assert_eq!(Lease::checked(ip, 7, u32::MAX).unwrap().seconds, LIFETIME_SECONDS);
        assert_eq!(Lease::checked(ip, 0, 60), Err(Failure::Refused(Some(ip))));
        assert_eq!(Lease::checked(ip, 7, 0), Err(Failure::Refused(Some(ip))));
        assert_eq!(Lease::checked(Ipv4Addr::UNSPECIFIED, 7, 60), Err(Failure::NoAddress));
        for ip in [Ipv4Addr::LOCALHOST, Ipv4Addr::BROADCAST, Ipv4Addr::new(224, 0, 0, 1)] {
            assert_eq!(Lease::checked(ip, 7, 60), Err(Failure::Refused(None)));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 4096,
            rng_seed: RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        /// The bytes are mostly those that the parsers look for, so that they get past the headers.
        #[test]
        fn any_answer_gives_a_usable_lease_or_none(
            start in prop::sample::select(vec![[0, 128, 0, 0], [0, 129, 0, 0], [2, 129, 0, 0]]),
            rest in prop::collection::vec(prop_oneof![8 => Just(0), 1 => any::<u8>()], 0..64),
        ) {
            let (bytes, ip) = ([&start[..], &rest].concat(), Ipv4Addr::new(203, 0, 113, 7));
            let ip = nat_pmp::read_address(&bytes).and_then(Result::ok).unwrap_or(ip);
            let leases = [nat_pmp::read_lease(&bytes, ip, 0), pcp::read_lease(&bytes, [0; 12])];
            for Lease { outside, seconds } in leases.into_iter().flatten().flatten() {
                prop_assert!(is_unicast(*outside.ip()) && outside.port() > 0);
                prop_assert!((1..=LIFETIME_SECONDS).contains(&seconds));
            }
        }
    }
}
