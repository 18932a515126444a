#include <math.h>
#include <stdlib.h>
#include <time.h>
#include "fssimplewindow.h"

const double PI = 3.14159265358979;
const double G = 9.8;
const double DT = 0.025;
const int BLOCKS = 5;
const int MAX_TRAIL = 1000;

void Vertex(double x, double y)
{
    glVertex2d(x * 10, 600 - y * 10);
}

void Rect(GLenum mode, double x, double y, double w, double h)
{
    glBegin(mode);
    Vertex(x, y);
    Vertex(x + w, y);
    Vertex(x + w, y + h);
    Vertex(x, y + h);
    glEnd();
}

void Circle(double x, double y, double radius)
{
    glBegin(GL_POLYGON);
    for (int i = 0; i < 32; i++)
        Vertex(x + radius * cos(i * PI / 16), y + radius * sin(i * PI / 16));
    glEnd();
}

int main()
{
    srand((unsigned)time(NULL));
    int ox[BLOCKS], oy[BLOCKS], ow[BLOCKS], oh[BLOCKS];
    bool standing[BLOCKS];
    for (int i = 0; i < BLOCKS; i++)
    {
        ow[i] = 8 + rand() % 8;
        oh[i] = 8 + rand() % 8;
        ox[i] = 10 + rand() % (71 - ow[i]);
        oy[i] = rand() % (61 - oh[i]);
        standing[i] = true;
    }

    int angle = 30;
    double targetTop = 60;
    double x = 0, y = 0, vx = 0, vy = 0;
    double trailX[MAX_TRAIL], trailY[MAX_TRAIL];
    int trailLength = 0;
    bool flying = false, won = false;

    FsOpenWindow(16, 16, 800, 600, 1);
    for (;;)
    {
        FsPollDevice();
        int key = FsInkey();
        if (key == FSKEY_ESC)
            break;
        if (key == FSKEY_SPACE && !flying)
        {
            x = y = 5;
            vx = 40 * cos(angle * PI / 180);
            vy = 40 * sin(angle * PI / 180);
            trailLength = 0;
            flying = true;
        }

        if (!won)
        {
            targetTop -= 0.25;
            if (targetTop <= 10)
                targetTop = 60;
        }

        if (flying)
        {
            if (trailLength < MAX_TRAIL)
            {
                trailX[trailLength] = x;
                trailY[trailLength] = y;
                trailLength++;
            }
            x += vx * DT;
            y += vy * DT;
            vy -= G * DT;
            if (y < 0 || x > 80)
                flying = false;
            for (int i = 0; i < BLOCKS; i++)
            {
                if (standing[i] && x >= ox[i] && x <= ox[i] + ow[i] && y >= oy[i] && y <= oy[i] + oh[i])
                {
                    standing[i] = false;
                    flying = false;
                }
            }
            if (x >= 70 && x <= 80 && y <= targetTop && y >= targetTop - 10)
            {
                won = true;
                flying = false;
            }
        }
        angle = (angle + 1) % 90;

        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        for (int i = 0; i < BLOCKS; i++)
        {
            glColor3ub(0, standing[i] ? 255 : 0, standing[i] ? 0 : 255);
            Rect(standing[i] ? GL_QUADS : GL_LINE_LOOP, ox[i], oy[i], ow[i], oh[i]);
        }
        glColor3ub(255, 0, 0);
        Rect(GL_QUADS, 70, targetTop - 10, 10, 10);
        if (won)
        {
            glColor3ub(255, 200, 0);
            Circle(75, targetTop - 5, 3);
        }

        glColor3ub(0, 0, 255);
        Rect(GL_QUADS, 4, 4, 2, 2);
        glBegin(GL_LINES);
        Vertex(5, 5);
        Vertex(5 + 4 * cos(angle * PI / 180), 5 + 4 * sin(angle * PI / 180));
        glEnd();

        glColor3ub(128, 128, 128);
        glBegin(GL_LINE_STRIP);
        for (int i = 0; i < trailLength; i++)
            Vertex(trailX[i], trailY[i]);
        glEnd();
        if (flying)
        {
            glColor3ub(rand() % 256, rand() % 256, rand() % 256);
            Circle(x, y, 0.5);
        }
        FsSwapBuffers();
        FsSleep(25);
    }
    return 0;
}
