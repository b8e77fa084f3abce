import subprocess
import sys

from tests.shared import ROOT


def test_a_postponed_module_is_the_real_one_afterwards():
    script = """if True:
        import sys
        from qtmines.gui.quick_start import import_qt
        import_qt()
        print("tempfile" in sys.modules)
        import shiboken6, tempfile
        print(shiboken6.tempfile.mkdtemp is tempfile.mkdtemp, hasattr(tempfile, "__file__"))
    """
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["False", "True", "True"], "")
