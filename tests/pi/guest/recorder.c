/*
 * Drivers for an I2C adapter, an SPI controller and a PWM chip that have no hardware behind them.
 * Whatever they are asked to send can be read from /dev/recorder: a struct entry, then its bytes.
 */
#include <linux/gpio/consumer.h>
#include <linux/i2c.h>
#include <linux/kfifo.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/platform_device.h>
#include <linux/pwm.h>
#include <linux/sizes.h>
#include <linux/spi/spi.h>

#define FIRST_GPIO 512 /* the kernel's number for line 0 of its only chip */
#define HEADER_PINS 28
#define PANEL_ADDRESS 0x3c

struct entry {
	u64 nanoseconds;
	u32 hz;
	u32 pins; /* the header's levels, as an SPI panel reads one beside its data */
	u32 length;
	u8 bus; /* 'i', 's' or 'p' */
	u8 address; /* or chip select, or channel */
} __packed;

static DEFINE_KFIFO(entries, u8, SZ_4M);
static DEFINE_MUTEX(writing);
static DECLARE_WAIT_QUEUE_HEAD(readable);

static void record(struct entry entry, const void *data)
{
	entry.nanoseconds = ktime_get_ns();
	mutex_lock(&writing);
	if (!WARN_ON_ONCE(kfifo_avail(&entries) < sizeof(entry) + entry.length)) {
		kfifo_in(&entries, (u8 *)&entry, sizeof(entry));
		kfifo_in(&entries, (u8 *)data, entry.length);
	}
	mutex_unlock(&writing);
	wake_up(&readable);
}

static ssize_t read_entries(struct file *file, char __user *buffer, size_t size, loff_t *offset)
{
	unsigned int copied;
	int error = wait_event_interruptible(readable, !kfifo_is_empty(&entries));

	return error ?: kfifo_to_user(&entries, buffer, size, &copied) ?: copied;
}

static const struct file_operations file_operations = { .read = read_entries };
static struct miscdevice recorder = { MISC_DYNAMIC_MINOR, "recorder", &file_operations };
builtin_misc_device(recorder);

/* I2C */

static int send_i2c(struct i2c_adapter *adapter, struct i2c_msg *messages, int count)
{
	if (of_property_read_bool(adapter->dev.of_node, "empty"))
		return -EREMOTEIO;
	for (struct i2c_msg *message = messages; message < messages + count; message++) {
		if (message->addr != PANEL_ADDRESS || message->flags & I2C_M_RD)
			return -EREMOTEIO;
		record((struct entry){ .bus = 'i', .address = message->addr, .length = message->len },
		       message->buf);
	}
	return count;
}

static u32 i2c_functions(struct i2c_adapter *adapter)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static int add_i2c(struct device *device)
{
	static const struct i2c_algorithm algorithm = { .xfer = send_i2c, .functionality = i2c_functions };
	static struct i2c_adapter adapter = { .algo = &algorithm, .nr = 1, .name = "recorder" };

	adapter.dev.parent = device;
	adapter.dev.of_node = device->of_node;
	return i2c_add_numbered_adapter(&adapter);
}

/* SPI */

static int send_spi(struct spi_controller *controller, struct spi_device *chip,
		    struct spi_transfer *transfer)
{
	struct entry entry = { .bus = 's', .address = spi_get_chipselect(chip, 0),
			       .hz = transfer->speed_hz, .length = transfer->len };

	for (int pin = 0; pin < HEADER_PINS; pin++)
		entry.pins |= (gpiod_get_raw_value_cansleep(gpio_to_desc(FIRST_GPIO + pin)) > 0) << pin;
	if (transfer->tx_buf)
		record(entry, transfer->tx_buf);
	return 0;
}

static int add_spi(struct device *device)
{
	struct spi_controller *controller = devm_spi_alloc_host(device, 0);

	controller->bus_num = 0;
	controller->num_chipselect = 2;
	controller->mode_bits = SPI_CPOL | SPI_CPHA | SPI_CS_HIGH | SPI_NO_CS;
	controller->transfer_one = send_spi;
	controller->dev.of_node = device->of_node;
	return devm_spi_register_controller(device, controller);
}

/* PWM */

static int set_pwm(struct pwm_chip *chip, struct pwm_device *pwm, const struct pwm_state *state)
{
	u64 nanoseconds[] = { state->period, state->enabled ? state->duty_cycle : 0 };

	record((struct entry){ .bus = 'p', .address = pwm->hwpwm, .length = sizeof(nanoseconds) },
	       nanoseconds);
	return 0;
}

static int add_pwm(struct device *device)
{
	static const struct pwm_ops operations = { .apply = set_pwm };
	/* The real pwm-gpio refuses gpio-sim's lines. Like it, this holds the line that it is given. */
	struct gpio_desc *line = devm_gpiod_get_optional(device, NULL, GPIOD_OUT_LOW);
	struct pwm_chip *chip = devm_pwmchip_alloc(device, line ? 1 : 4, 0);

	if (IS_ERR(line))
		return PTR_ERR(line);
	chip->ops = &operations;
	return devm_pwmchip_add(device, chip);
}

static int probe(struct platform_device *platform)
{
	int (*add)(struct device *) = of_device_get_match_data(&platform->dev);

	return add(&platform->dev);
}

static const struct of_device_id nodes[] = {
	{ .compatible = "recorder,i2c", .data = add_i2c },
	{ .compatible = "recorder,spi", .data = add_spi },
	{ .compatible = "recorder,pwm", .data = add_pwm },
	{}
};
static struct platform_driver recorder_driver = {
	.probe = probe,
	.driver = { .name = "recorder", .of_match_table = nodes },
};
builtin_platform_driver(recorder_driver);
