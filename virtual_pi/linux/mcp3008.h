/* SPDX-License-Identifier: MIT */
/*
 * An MCP3008 on the simulated header, at popdome's default pins. Every channel reads
 * /sys/module/gpio_sim/parameters/adc. The simulator calls this after each touch of its lines.
 */
#include <linux/bitops.h>
#include <linux/moduleparam.h>

enum { ADC_SELECT = 16, ADC_MISO = 19, ADC_MOSI = 20, ADC_CLOCK = 21 };
enum { ADC_FIRST_BIT = 7, ADC_LAST_BIT = 16 }; /* in clocks, the start bit being the first */

static unsigned int adc = 698; /* 4.5 V, through the divider */
module_param(adc, uint, 0644);

static void mcp3008_step(unsigned long *lines, unsigned int count)
{
	static bool was_high;
	static int clocks;
	bool high;

	if (count <= ADC_CLOCK)
		return;
	high = test_bit(ADC_CLOCK, lines);
	if (test_bit(ADC_SELECT, lines))
		clocks = 0;
	else if (high && !was_high)
		clocks += clocks || test_bit(ADC_MOSI, lines);
	else if (was_high && !high)
		__assign_bit(ADC_MISO, lines, clocks >= ADC_FIRST_BIT && clocks <= ADC_LAST_BIT &&
					      adc >> (ADC_LAST_BIT - clocks) & 1);
	was_high = high;
}
