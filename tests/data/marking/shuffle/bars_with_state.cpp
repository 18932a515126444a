#include <stdlib.h>
#include <time.h>
#include "fssimplewindow.h"

const int N = 20;

void DrawBar(int row, int value)
{
    int top = row * 20, width = value * 20;
    glBegin(GL_QUADS);
    glVertex2i(0, top);
    glVertex2i(width, top);
    glVertex2i(width, top + 20);
    glVertex2i(0, top + 20);
    glEnd();
}

int main()
{
    srand((unsigned)time(NULL));
    int a[N];
    for (int i = 0; i < N; i++)
        a[i] = i + 1;
    int next = 0;
    int red1 = -1, red2 = -1;

    FsOpenWindow(16, 16, 400, 400, 1);
    for (;;)
    {
        FsPollDevice();
        int key = FsInkey();
        if (key == FSKEY_ESC)
            break;
        if (key == FSKEY_SPACE)
        {
            if (next < N)
            {
                int other = next + rand() % (N - next);
                int saved = a[next];
                a[next] = a[other];
                a[other] = saved;
                red1 = next;
                red2 = other;
                next++;
            }
            else
                red1 = red2 = -1;
        }

        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        for (int row = 0; row < N; row++)
        {
            if (row == red1 || row == red2)
                glColor3ub(255, 0, 0);
            else
                glColor3ub(0, 0, 255);
            DrawBar(row, a[row]);
        }
        FsSwapBuffers();
        FsSleep(25);
    }
    return 0;
}
