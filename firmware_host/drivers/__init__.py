"""The hardware, through gpiozero, pigpio and neopixel. Every call here may block."""
