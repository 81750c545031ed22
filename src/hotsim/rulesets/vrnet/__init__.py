"""VRNet, by the "Hacking in Space" house rules: what its two drafts share."""
