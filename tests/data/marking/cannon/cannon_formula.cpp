// Works in pixels, with y down. The ball's place comes from the formula, and it has no trail.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include "fssimplewindow.h"
#include "ysglfontdata.h"

#define SCALE 10.0
#define RAD(d) ((d) * 3.1415927 / 180.0)

struct Wall { int x, y, w, h, alive; };

Wall walls[5];
int deg = 30, shotDeg = 0, shots = 0;
int ballOn = 0, hit = 0;
double t = 0, ballX = 0, ballY = 0, targetY = 0;

int between(int lo, int hi) { return lo + rand() % (hi - lo + 1); }

int ballIn(double x, double y, double w, double h) {
  return ballX >= x && ballX <= x + w && ballY >= y && ballY <= y + h;
}

void moveBall() {
  t += 0.025;
  ballX = 50 + SCALE * (40 * cos(RAD(shotDeg)) * t);
  ballY = 550 - SCALE * (40 * sin(RAD(shotDeg)) * t - 0.5 * 9.8 * t * t);
  if (ballIn(700, targetY, 100, 100)) hit = 1;
  for (Wall &w : walls) {
    if (w.alive && ballIn(w.x, w.y, w.w, w.h)) {
      w.alive = 0;
      ballOn = 0;
    }
  }
  if (hit || ballX > 800 || ballY > 600) ballOn = 0;
}

void drawAll() {
  glClear(GL_COLOR_BUFFER_BIT);
  glColor3d(0.1, 0.8, 0.1);
  for (const Wall &w : walls) {
    if (w.alive) glRecti(w.x, w.y, w.x + w.w, w.y + w.h);
  }
  glColor3d(0.9, 0, 0);
  glRectd(700, targetY, 800, targetY + 100);

  glColor3d(0, 0, 1);
  glRecti(45, 545, 55, 555);
  glLineWidth(3);
  glBegin(GL_LINES);
  glVertex2i(50, 550);
  glVertex2i(50 + (int)(40 * cos(RAD(deg))), 550 - (int)(40 * sin(RAD(deg))));
  glEnd();

  if (ballOn) {
    glColor3ub(between(0, 255), between(0, 255), between(0, 255));
    glBegin(GL_TRIANGLE_FAN);
    for (int a = 0; a < 360; a += 30) {
      glVertex2i((int)(ballX + 5 * cos(RAD(a))), (int)(ballY + 5 * sin(RAD(a))));
    }
    glEnd();
  }
  if (hit) {
    char message[64];
    snprintf(message, sizeof message, "YOU WIN! Balls used: %d", shots);
    glColor3d(0, 0, 0);
    glRasterPos2i(220, 300);
    YsGlDrawFontBitmap16x20(message);
  }
  FsSwapBuffers();
}

int main() {
  srand(time(0));
  for (Wall &w : walls) {
    w.w = between(80, 150);
    w.h = between(80, 150);
    w.x = between(100, 700 - w.w);
    w.y = between(0, 600 - w.h);
    w.alive = 1;
  }

  FsOpenWindow(100, 100, 800, 600, 1);
  int key = FSKEY_NULL;
  while (key != FSKEY_ESC) {
    long long frameStart = FsSubSecondTimer();
    drawAll();
    FsPollDevice();
    key = FsInkey();
    if (!hit) {
      if (key == FSKEY_SPACE && ballOn == 0) {
        ballOn = 1;
        shotDeg = deg;
        t = 0;
        shots++;
      }
      deg++;
      if (deg == 90) deg = 0;
      targetY += 2.5;
      if (targetY >= 600) targetY = 0;
      if (ballOn) moveBall();
    }
    while (FsSubSecondTimer() - frameStart < 25) {
      // wait for the end of the frame
    }
  }
  return 0;
}
