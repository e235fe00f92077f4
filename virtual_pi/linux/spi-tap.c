// SPDX-License-Identifier: MIT
/*
 * An SPI controller whose MOSI wire is /dev/spi-tap. Each transfer is read from there as its
 * speed and its length, 32 bits each, and then its bytes. Above it, all is the kernel's own.
 */
#include <linux/kfifo.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/platform_device.h>
#include <linux/spi/spi.h>

static DEFINE_KFIFO(wire, u8, 1 << 20);
static DECLARE_WAIT_QUEUE_HEAD(readers);

static int tap_transfer(struct spi_controller *bus, struct spi_device *device,
			struct spi_transfer *transfer)
{
	u32 head[] = { transfer->speed_hz, transfer->len };

	if (transfer->tx_buf && kfifo_avail(&wire) >= sizeof(head) + transfer->len) {
		kfifo_in(&wire, (u8 *)head, sizeof(head));
		kfifo_in(&wire, (const u8 *)transfer->tx_buf, transfer->len);
		wake_up_interruptible(&readers);
	}
	return 0;
}

static ssize_t tap_read(struct file *file, char __user *to, size_t most, loff_t *offset)
{
	unsigned int copied;

	if (wait_event_interruptible(readers, !kfifo_is_empty(&wire)))
		return -ERESTARTSYS;
	return kfifo_to_user(&wire, to, most, &copied) ?: copied;
}

static int tap_probe(struct platform_device *parent)
{
	struct spi_controller *bus = devm_spi_alloc_master(&parent->dev, 0);

	if (!bus)
		return -ENOMEM;
	bus->dev.of_node = parent->dev.of_node;
	bus->bus_num = 0;
	bus->num_chipselect = 1;
	bus->mode_bits = SPI_CPOL | SPI_CPHA;
	bus->transfer_one = tap_transfer;
	return devm_spi_register_controller(&parent->dev, bus);
}

static const struct file_operations tap_file = { .read = tap_read };
static struct miscdevice tap_node = { MISC_DYNAMIC_MINOR, "spi-tap", &tap_file };
builtin_misc_device(tap_node);

static const struct of_device_id tap_match[] = { { .compatible = "popdome,spi-tap" }, {} };
static struct platform_driver tap_driver = {
	.probe = tap_probe,
	.driver = { .name = "spi-tap", .of_match_table = tap_match },
};
builtin_platform_driver(tap_driver);
