//! `--share`: puts the tunnel's link on the page and on the terminal for as long as it works.

use std::future::pending;
use std::io;
use std::process::ExitStatus;

use super::config::Config;
use super::links;
use super::state::Server;
use super::tunnel::Tunnel;

const TERMS: &str = "\
This is a Cloudflare quick tunnel, which is meant for testing. Cloudflare's terms apply, and it
sees relayed traffic. It allows 200 requests in flight, and each open page is one.
Scores stay with this address, and each run has a new one: Back up, in the page, carries them over.
";

/// Returns only if the tunnel never comes up. If it dies later, people nearby can play on.
pub async fn publish(slot: &mut Option<Tunnel>, server: &Server) -> io::Error {
    if let Some(tunnel) = slot {
        let link = match resolvable_link(tunnel, &server.config).await {
            Ok(link) => link,
            Err(error) => return error,
        };
        server.site.set_public_url(Some(link.clone()));
        links::print(&format!("{TERMS}\n{}", links::shared(&link)));

        let status = loop {
            if let Err(status) = report_outage(tunnel, &link, server).await {
                break status;
            }
        };
        *slot = None;
        server.site.set_public_url(None);
        links::print_error(&format!(
            "cloudflared has stopped ({status}), so {link} no longer works. The other links still \
             do. For a new public link, press Ctrl-C and start again with --share."
        ));
    }
    pending().await
}

/// The name enters the DNS some seconds after the tunnel connects. A resolver that is asked before
/// then remembers the miss for 30 minutes, so this waits and asks nobody.
async fn resolvable_link(tunnel: &mut Tunnel, config: &Config) -> io::Result<String> {
    links::print("Asking cloudflared for a public link…\n\n");
    tunnel.link(config.share_timeout).await?;
    links::print(&format!(
        "Connected. The link comes in {} s, when its name has had time to spread…\n\n",
        config.share_delay.as_secs()
    ));
    tunnel.follow_for(config.share_delay).await;
    tunnel.link(config.share_timeout).await
}

/// Waits through the next outage. An error is how `cloudflared` ended.
async fn report_outage(tunnel: &mut Tunnel, link: &str, server: &Server) -> Result<(), ExitStatus> {
    tunnel.until_connected(false).await?;
    server.site.set_public_url(None);
    links::print_error(&format!(
        "the tunnel is lost, so {link} does not work for now. cloudflared is trying again: check \
         that this computer is online. The other links still work."
    ));
    tunnel.until_connected(true).await?;
    server.site.set_public_url(Some(link.to_owned()));
    links::print_error(&format!("the tunnel is back, and {link} works again."));
    Ok(())
}
