// Twenty bars. Space makes one swap, and Esc ends it.
#include <stdio.h>
#include <stdlib.h>
#include "fssimplewindow.h"
#include "ysglfontdata.h"

void draw(const int x[], int i, int j) {
    glClear(GL_COLOR_BUFFER_BIT);
    for (int row = 0; row < 20; row++) {
        bool isRed = row == i || row == j;
        glColor3ub(isRed ? 255 : 0, 0, isRed ? 0 : 255);
        glRecti(0, 20 * row, 20 * x[row], 20 * row + 20);
    }
    glColor3ub(0, 0, 0);
    glRasterPos2i(300, 20);
    YsGlDrawFontBitmap8x12("Space");
    FsSwapBuffers();
}

int main() {
    int x[20];
    for (int row = 0; row < 20; row++) x[row] = row + 1;
    int i = -1, j = -1;
    FsOpenWindow(0, 0, 400, 400, 1);
    for (;;) {
        FsPollDevice();
        int key = FsInkey();
        if (key == FSKEY_ESC) break;
        if (key == FSKEY_SPACE) {
            i++;
            j = i + rand() % (20 - i);
            int kept = x[i];
            x[i] = x[j];
            x[j] = kept;
            printf("%d\n", x[i]);
        }
        draw(x, i, j);
        FsSleep(25);
    }
}
