"""SSH as a line into the driver. asyncssh is imported only by `rampdoor serve`, for an SSH port."""

__all__: list[str] = []

# Each host key's file in the data folder, by its algorithm.
HOST_KEY_FILES = {"ssh-ed25519": "ssh_host_ed25519_key", "ssh-rsa": "ssh_host_rsa_key"}
