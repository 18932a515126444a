import sys


def double(number):
    return 2 * number


text = open(sys.argv[1]).read() if len(sys.argv) > 1 else input()
print(double(int(text)))
