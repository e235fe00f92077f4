"""The running table: one asyncio loop between the drivers, the table, the store and the show."""
