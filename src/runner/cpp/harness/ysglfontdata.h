// Replaces the ysglfontdata library. Each function draws text at the size in its name.
#pragma once

void steplabDrawText(const char *text, int letterWidth);

#define STEPLAB_FONT(width, height) \
    inline void YsGlDrawFontBitmap##width##x##height(const char *text) { steplabDrawText(text, width); }
STEPLAB_FONT(6, 7)
STEPLAB_FONT(6, 8)
STEPLAB_FONT(6, 10)
STEPLAB_FONT(7, 10)
STEPLAB_FONT(8, 8)
STEPLAB_FONT(8, 12)
STEPLAB_FONT(10, 14)
STEPLAB_FONT(12, 16)
STEPLAB_FONT(16, 20)
STEPLAB_FONT(16, 24)
STEPLAB_FONT(20, 28)
STEPLAB_FONT(20, 32)
STEPLAB_FONT(24, 40)
STEPLAB_FONT(28, 44)
STEPLAB_FONT(32, 48)
