//! Counts connections, in total and by address, and turns away those past the limit.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;

use axum::http::HeaderMap;
use ipnet::IpNet;
use parking_lot::Mutex;

use super::config::Config;
use super::forwarded;
use super::limits::{RESERVED_FILES, SOCKETS_PER_PAGE};
use super::refusal::Refusal;

/// When open files are scarce, a quarter of them and up to this many never go to WebSockets.
const MOST_SOCKETS_KEPT_FOR_HTTP: usize = 512;

/// Two gates in a row. The outer one bounds TCP connections, whatever they go on to send. The
/// inner one bounds WebSockets and is tighter, so that a page can still load and be told why it
/// cannot join.
pub struct Admission {
    sockets: Arc<Quota>,
    pages: Arc<Quota>,
    trusted_proxies: Vec<IpNet>,
}

impl Admission {
    /// `open_files` is how many the process may have. Past that it could not even refuse anyone.
    pub fn new(config: &Config, trusted_proxies: Vec<IpNet>, open_files: usize) -> Self {
        let sockets = open_files.saturating_sub(RESERVED_FILES);
        let pages = sockets - (sockets / 4).min(MOST_SOCKETS_KEPT_FOR_HTTP);
        let quota = |factor: usize, ceiling: usize| Quota {
            max_total: config.max_connections.saturating_mul(factor).min(ceiling),
            max_per_address: config.max_per_address.saturating_mul(factor),
            usage: Mutex::default(),
        };
        Self {
            sockets: Arc::new(quota(SOCKETS_PER_PAGE, sockets)),
            pages: Arc::new(quota(1, pages)),
            trusted_proxies,
        }
    }

    /// Admits a TCP connection. A trusted proxy speaks for many, so it has no limit of its own.
    pub fn admit_socket(&self, peer: IpAddr) -> Result<Connection, Refusal> {
        let address = (!self.trusts(peer)).then(|| subscriber(peer));
        let permit = Arc::new(self.sockets.take(address)?);
        Ok(Connection { peer, permit })
    }

    /// Admits a WebSocket from an address that [`Self::client_address`] gave.
    pub fn admit_page(&self, address: IpAddr) -> Result<Permit, Refusal> {
        self.pages.take(Some(address))
    }

    pub fn max_pages(&self) -> usize {
        self.pages.max_total
    }

    /// How many WebSockets are admitted now.
    pub fn pages(&self) -> usize {
        self.pages.usage.lock().total
    }

    /// The address to count a request against. It follows `X-Forwarded-For` backwards while each
    /// hop is trusted, as the rest could be made up.
    pub fn client_address(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let mut hops = forwarded::hops(headers);
        let mut client = peer;
        while self.trusts(client)
            && let Some(Some(hop)) = hops.next_back()
        {
            client = hop;
        }
        subscriber(client)
    }

    fn trusts(&self, address: IpAddr) -> bool {
        self.trusted_proxies
            .iter()
            .any(|network| network.contains(&address))
    }
}

/// The TCP connection that a request came on. It counts against the limits while a clone lives.
#[derive(Clone)]
pub struct Connection {
    pub peer: IpAddr,
    permit: Arc<Permit>,
}

impl Connection {
    /// Whether half the places are taken, so that none should go to a connection left idle.
    pub fn is_crowded(&self) -> bool {
        let Permit { quota, address } = &*self.permit;
        let usage = quota.usage.lock();
        let from_address = address.and_then(|address| usage.by_address.get(&address));
        usage.total > quota.max_total / 2
            || from_address.is_some_and(|&held| held > quota.max_per_address / 2)
    }
}

struct Quota {
    max_total: usize,
    max_per_address: usize,
    usage: Mutex<Usage>,
}

#[derive(Default)]
struct Usage {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

impl Quota {
    fn take(self: &Arc<Self>, address: Option<IpAddr>) -> Result<Permit, Refusal> {
        let mut usage = self.usage.lock();
        if usage.total >= self.max_total {
            return Err(Refusal::ServerFull);
        }
        if let Some(address) = address {
            let held = usage.by_address.get(&address).copied().unwrap_or(0);
            if held >= self.max_per_address {
                return Err(Refusal::AddressFull);
            }
            usage.by_address.insert(address, held + 1);
        }
        usage.total += 1;
        Ok(Permit {
            quota: self.clone(),
            address,
        })
    }
}

/// An IPv6 subscriber is given a whole /64 to pick addresses from, so it counts as one address.
fn subscriber(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(v6) => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
    }
}

/// A connection's place, given back when this is dropped.
pub struct Permit {
    quota: Arc<Quota>,
    address: Option<IpAddr>,
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut usage = self.quota.usage.lock();
        usage.total -= 1;
        if let Some(address) = self.address
            && let Entry::Occupied(mut held) = usage.by_address.entry(address)
        {
            *held.get_mut() -= 1;
            if *held.get() == 0 {
                held.remove();
            }
        }
    }
}
