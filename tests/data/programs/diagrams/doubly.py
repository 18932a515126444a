class Node:
    def __init__(self, name):
        self.name = name
        self.prev = None
        self.next = None


class Deque:
    def __init__(self):
        self.first = None
        self.last = None

    def add(self, name):
        node = Node(name)
        if self.last is None:
            self.first = node
        else:
            node.prev = self.last
            self.last.next = node
        self.last = node

    def remove(self, node):
        node.prev.next = node.next
        node.next.prev = node.prev


queue = Deque()
for name in ["Ann", "Bo", "Cy", "Di"]:
    queue.add(name)
queue.remove(queue.first.next)
print(queue.first.next.name, queue.last.next, True)
